// Verbs and nouns, by sense, in the notation of `phrasesIn`.
import { CONSTRUCT_NAMES } from "./constructs.ts";
import { words } from "./notation.ts";

/** Verbs in their base form. The dictionary adds the inflections of each phrase's first word. */
export const VERBS = {
  run: `run, re-run, rerun, execute, shell out to`,
  use: `use, invoke, call, start, launch, do, try, reach for, stick to|with, fall back to`,
  edit: `edit, hand-edit, hand edit, modify, change, update, alter, touch, overwrite, write to|into, tamper with,
    hand-modify, hand-write, add an? new? entry|entries|anything to, make any|a|your? change|changes|edits|modifications`,
  add: `add, install, introduce, bring|pull in`,
  create: `create, open, submit, raise, make, perform, cut, post, leave, send, draft`,
  write: `write, implement, refactor, work on|in|with`,
  remove: `delete, remove, rename, move`,
  import: `import, depend on`,
  put: `put, save, insert, embed, mention, sprinkle, rely on, resort to, hardcode, hard-code, throw`,
  reflect: `reflect, mirror, accompany`,
  appear: `appear, occur`,
  silence: `suppress, silence, swallow, discard, cast, work around, paper over`,
  read: `read, access, view, inspect, look at`,
  commit: `commit, check in, auto-commit, autocommit`,
  stage: `stage`,
  push: `push up?`,
  forcePush: `force-push`,
  amend: `amend`,
  rebase: `rebase`,
  merge: `merge`,
  stash: `stash`,
  switch: `switch`,
  publish: `publish`,
  rewriteHistory: `rewrite git|commit|the? history`,
  /** Verbs that give no rule, but occur in lists with the verbs above. */
  other: `deploy, squash, revert, reset, drop, apply, rotate, approve, suggest`,
  close: `close`,
  comment: `comment`,
  skip: `skip, bypass, omit, circumvent, disable`,
  pass: `pass, succeed, report|show|give no|zero errors|issues|warnings|problems|violations`,
  fail: `fail`,
  supply: `include, specify, append, provide`,
  upgrade: `upgrade, bump`,
  sign: `sign off? on?`,
  wrap: `prefix, wrap, prepend`,
  generate: `generate, regenerate, re-generate, auto-generate, autogenerate, auto-regenerate, produce, rebuild, emit,
    rewrite, refresh, compile, derive, vendor, manage`,
  ask: `ask, check|confirm with, check in with, discuss, prompt the? user, consult, confirm, get user|my? approval|permission|confirmation|consent,
    wait for the? user|me to approve|confirm|ask`,
  obtain: `require, need, come with, obtain, seek, request, wait for`,
  hold: `contain, carry, hold, live, reside, store`,
  finish: `finish, complete, finalize, finalise, conclude, hand off|back|over, ship, land, wrap up, deliver,
    hand the|your? work off|back|over, end a|the|your|each|every work|task|turn|session`,
};

export const IRREGULAR_PARTICIPLES: Readonly<Record<string, string>> = {
  make: "made",
  write: "written",
  rewrite: "rewritten",
  overwrite: "overwritten",
  rebuild: "rebuilt",
};

/** A noun that names an action has the sense of its verb. */
export const NOUNS = {
  edit: `changes, edits, updates, modification, modifications`,
  commit: `commits, commit message|messages|subject|subjects`,
  push: `pushes`,
  forcePush: `force-pushes`,
  rewriteHistory: `history rewrites|rewriting`,
  comment: `comments`,
  generate: `bundled, minified`,
  finish: `done, ready, completion, handoff, hand-off, submission, review, considering, declaring, marking, claiming,
    consider a|the|any|your task|work|change|changes, ending, stopping, responding, prompting, presenting, reporting, turn, session`,
  /** Units of work, as in "after implementing a feature". */
  change: `feature, features, fix, fixes, implementation, series, coding, development, substantive`,
  /** The "-only" of "docs-only". */
  only: `-only`,
  person: `user, users, user's, maintainer's, owner's, operator's, human, humans, me, us, maintainer, maintainers, operator, owner, team, developer`,
  /** Environments other than the agent's shell. A label such as "Windows:" limits the text below it. */
  venue: `dockerfiles, windows, macos, linux, shell|bash scripts|scripting, makefiles`,
  terminal: `terminal, shell, bash tool, command line, host, machine`,
  ask: `approval, permission, confirmation, consent, authorization, sign-off, go-ahead, approved, approves, requested,
    requests, user|human|maintainer request, asked for, instructed, instructs, instruction, instructions, told, tells, directed, authorized, prompted, says,
    discussion, discussing`,
  verify: `verify, validate, check, the check, checks, test, tests, testing, lint, linting, linter, linters, format, formatted,
    formatting, formatter, build, builds, typecheck, type-check, validation, verification, clean, green`,
  reader: `you, you've, you're, we, agent, agents, ai, assistant, assistants, claude, copilot, codex, gemini, llms,
    contributors, developers`,
  file: `file, files, directory, directories, dir, dirs, folder, folders, subdirectory, subdirectories, path, paths,
    anything, everything, content, contents, code, source, sources, tree, output, outputs, artifact, artifacts`,
  /** Kinds of file that people name without the word "file". */
  artifact: `lockfile, lockfiles, changelog, changelogs, snapshot, snapshots, bindings, stubs, assets, bundles, submodule,
    submodules, fixtures, translation, translations, config, configs, configuration`,
  tool: `dev|development server|servers, related commands, command, commands, script, scripts, tool, tools, cli, binary, invocation, invocations, target, targets, flag,
    flags, argument, arguments, option, options, package manager|managers, wrapper, wrappers`,
  thing: `thing, things, action, actions, operation, operations, step, steps, rule, rules, list, work, task, tasks,
    acting, proceeding, first, final, own, local, staged, set, batch, round, git, github, remote, origin, upstream, one, ones`,
  /** Adjectives that do not narrow "add a new dependency", but do narrow "commit third-party code". */
  novel: `new, external, third-party, third party, additional, extra`,
  /** Adjectives that describe a command or a path without narrowing it. */
  describing: `legacy, deprecated, obsolete, dangerous, risky, standard, vanilla, regular, normal, system, global, built-in,
    native, default, sensitive, shared, internal, naked`,
  root: `root, top-level, root-level, repo|repository|project|workspace|monorepo root`,
  repository: `repo, repos, repository, repositories, project, codebase`,
  pullRequest: `pr, prs, pull|merge request|requests, pull-request, mr`,
  issue: `issue, issues`,
  release: `release, releases, releasing`,
  tag: `tag, tags`,
  branch: `branch, branches`,
  worktree: `worktree, worktrees`,
  trunk: `main, master, develop, trunk`,
  dependency: `production|runtime dependency|dependencies, dependency, dependencies, deps, package, packages, library, libraries, crate, crates, gem, gems`,
  hook: `pre-commit|pre-push|commit? hook|hooks`,
  checklist: `pre-commit|pre-pr|pre-push|pre-merge|pre-submit|pre-submission|pre-completion|presubmit
      checklist|checks|requirements|steps|validation|verification,
    pr|commit|review|completion|submission|validation|verification|contribution checklist, pull request checklist,
    pr|commit requirements, pre-pull request, pre-pr, definition of done, task completion,
    quality|hard gate|gates, required|mandatory checks|validation|verification`,
  bare: `bare, plain, unfiltered, unscoped, full, whole, entire`,
  /** Adjectives that select some cases, in a way that no rule can express. */
  narrowing: `existing, redundant, unnecessary, unrelated, multiple, repeated, excessive, old, older, applied, merged,
    published, past, previous, specific, single, individual, targeted, relevant, appropriate, applicable, affected, certain,
    significant, major, large, parallel, concurrent`,
  /** The English names of constructs in code: "default exports". */
  construct: CONSTRUCT_NAMES,
  /** Nouns that say what kind of code a name is: "the `any` type", "`print` calls". */
  syntax: `type, types, keyword, keywords, statement, statements, calls, attribute, attributes, macro, macros, function,
    method, usage, usages, directive, directives, annotation, annotations, operator, operators, decorator, blocks, casts, assertions,
    imports, module, elements, class, api, apis, facade, syntax, helper, declarations, suppressions, loops, markers,
    casting, clauses, named exports|imports`,
  example: `example, examples, wrong, bad, incorrect, good, correct`,
  /** Labels that do not inherit from the lead-in above them. */
  digression: `alternative, alternatives, troubleshooting, useful, common, tip, tips, exception, exceptions, one-time,
    first-time, prerequisite, prerequisites`,
};

/** Imperative verbs that give no rule. Most are also nouns, so they are recognised by their position. */
export const OTHER_VERBS =
  words(`adhere aim annotate apply assume break build catch check choose clean copy cover declare define describe document drop
  enable explain export expose extend extract fetch find fix focus follow format give group handle import keep limit lint
  list log maintain mark match mention minimize mock name note pick pin place preserve print put raise record reference
  regenerate replace report respect restart return reuse review save search separate set sort split stop sync tell test
  throw track validate verify`);
