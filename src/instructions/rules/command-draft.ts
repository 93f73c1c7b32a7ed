import { LISTING_FORMS, PURPOSES, SPELLINGS } from "../../../grammar/sentence/lexicon/programs.ts";
import { isFlag } from "../../../grammar/sentence/shapes.ts";
import { listOf, maxBy, unique } from "../../base/collections.ts";
import { baseName } from "../../base/paths.ts";
import { quoted } from "../../base/text.ts";
import { parseStatement } from "../meaning/parsed-statement.ts";
import { isName, wordsIn } from "../meaning/words.ts";
import { commandsAdvised, replacementFor, withoutSamples, wrapping, wrappingShown } from "./alternatives.ts";
import { isPlaceholder, isScript, patternWords, startsWith, wordsOfCommand } from "./command-text.ts";
import type { RuleDraft, SentenceContext } from "./extraction.ts";
import { type Qualifiers, saysDirectly } from "./qualifiers.ts";

type Words = readonly string[];

interface CommandBan {
  readonly words: Words;
  readonly action: Qualifiers["action"];
  readonly alternatives: readonly string[];
  readonly except: readonly string[];
  /** The ban applies only in the project's root folder. */
  readonly isAtRoot?: boolean;
}

/** A draft with `rewrite_to`. Only a block becomes a rewrite; other actions use the field to exempt the new form. */
function rewriting({ action }: CommandBan, from: Words, to: Words): RuleDraft {
  return { command: [from.join(" ")], rewrite_to: to.join(" "), action: action === "block" ? "rewrite" : action };
}

function asRewrite(ban: CommandBan, advised: readonly Words[], context: SentenceContext): RuleDraft | undefined {
  for (const alternative of ban.alternatives) {
    const [from, written] = withoutSamples(ban.words, wordsOfCommand(alternative));
    const to = replacementFor(from, written);
    if (to) return rewriting(ban, from, to);
  }
  // The engine looks through wrappers, so a plain ban on `pytest` would catch `uv run pytest` too.
  const wrapped = advised.map((each) => wrapping(ban.words, each)).find(Boolean) ?? wrappingShown(ban.words, context);
  return wrapped && rewriting(ban, ban.words, wrapped);
}

/** The patterns for a command. A package script has several: `npm test`, `npm run test`. */
function spellingsOf(words: Words, context: SentenceContext): string[] {
  const [program = "", second = "", ...rest] = words;
  const written = words.join(" ");
  if (words.length === 1 && isScript(program, context)) {
    return [`npm|pnpm|yarn|bun run ${program}`, `pnpm|yarn ${program}`];
  }
  if (program.endsWith(".py")) return [written, `python|python3 ${written}`];
  if (program === "npm" && /^(test|start)$/.test(second)) return [written, [program, "run", second, ...rest].join(" ")];
  if (program !== "pnpm" && program !== "yarn") return [written];
  if (second === "run" && rest.length > 0) return [written, [program, ...rest].join(" ")];
  return isScript(second, context) ? [written, [program, "run", second, ...rest].join(" ")] : [written];
}

/** Exempts the recommended commands that the ban would match: `pnpm test --run` beside a ban on `pnpm test`. */
function withExceptions({ words, except }: CommandBan, advised: readonly Words[], context: SentenceContext): RuleDraft {
  const longer = advised.filter((each) => each.length > words.length && startsWith(each, words));
  const isSample = (word = ""): boolean => isPlaceholder(word) || /[/.]/.test(word);
  if (longer.some((each) => isSample(each[words.length]))) return { command: [`${words.join(" ")} $`] };
  const excluded = longer.map((each) => (isFlag(each[words.length] ?? "") ? each.slice(0, words.length + 1) : each));
  const written = [...except, ...excluded.map((each) => each.join(" "))];
  const listings = LISTING_FORMS.get(words.join(" ")) ?? [];
  const exceptions = unique([...written.flatMap((command) => patternWords(command)?.join(" ") ?? []), ...listings]);
  return exceptions.length > 0
    ? { command: [words.join(" ")], except: exceptions }
    : { command: spellingsOf(words, context) };
}

/** A condition that exempts `bin/rake` from a ban on `rake`. Patterns match only a program's base name. */
function unlessByPath(
  [program = "", ...rest]: Words,
  advised: readonly Words[],
  { neighbours }: SentenceContext,
): RuleDraft {
  const nearby = rest.length > 0 ? [] : neighbours.flatMap((each) => parseStatement(each).directives.flatMap(wordsIn));
  const named = nearby.filter(isName).map(({ text }) => wordsOfCommand(text));
  const isByPath = [...advised, ...named].some(([other = ""]) => other !== program && baseName(other) === program);
  return isByPath ? { condition: `input.argv contains ${JSON.stringify(program)}` } : {};
}

/** The alternative that shares the most words with the banned command, or with its purpose. */
function closestAlternative({ words, alternatives }: CommandBan): string | undefined {
  const stems = PURPOSES.filter(({ programs }) => programs.has(words[0] ?? "")).flatMap((job) => job.stems);
  const spellings = [...words, ...stems, ...(stems.includes("format") ? ["fmt"] : [])];
  return maxBy(alternatives, (alternative) => spellings.filter((word) => alternative.includes(word)).length);
}

function draftOf(ban: CommandBan, context: SentenceContext): RuleDraft {
  const { words, action, alternatives } = ban;
  if (action === "require_approval") {
    const wrapped = saysDirectly(context.statement) ? wrappingShown(words, context) : undefined;
    return wrapped ? rewriting(ban, words, wrapped) : { ...withExceptions(ban, [], context), action };
  }
  const advised = [...alternatives, ...context.neighbours.flatMap(commandsAdvised)].map(wordsOfCommand);
  const rewrite = ban.except.length === 0 ? asRewrite(ban, advised, context) : undefined;
  if (rewrite) return rewrite;
  const closest = closestAlternative(ban);
  return {
    ...withExceptions(ban, advised, context),
    ...unlessByPath(words, advised, context),
    action,
    ...(closest && { reason: `Use ${quoted(closest)} instead.` }),
  };
}

/** Exempts a setup command that the file recommends: `npm install -g pnpm` beside "Use `pnpm`, not `npm`". */
function exceptSetup(draft: RuleDraft, { words }: CommandBan, { recommended }: SentenceContext): RuleDraft {
  if (words.length > 1) return draft;
  const isSetup = (script: string): boolean =>
    script.startsWith(`${words[0]} `) && /^\S+ (i|install)( -g| --global| --user)? [\w@/.-]+( -g)?$/.test(script);
  const installsTool = (script: string): boolean =>
    /-g\b|--global/.test(script) || / (uv|poetry|pipx|pdm)$/.test(script);
  const setups = recommended((text) => text.includes(`${words[0]} i`))
    .flatMap(({ script }) => script.split(" && "))
    .filter((script) => isSetup(script) && installsTool(script));
  return setups.length > 0 ? { ...draft, except: unique([...listOf(draft.except), ...setups]) } : draft;
}

/** Adds `pip3` to a ban on `pip`, unless the sentence mentions that spelling or the file recommends it. */
export function withSpellings(draft: RuleDraft, { statement, recommended }: SentenceContext): RuleDraft[] {
  const [program = ""] = wordsOfCommand(listOf(draft.command)[0] ?? "");
  const other = SPELLINGS.get(program);
  if (!other || draft.condition) return [draft];
  if (
    statement.text.includes(other) ||
    recommended((text) => text.includes(other)).some(({ script }) => script.startsWith(`${other} `))
  )
    return [draft];
  const respelled = (patterns: RuleDraft["command"], name: string): string[] =>
    listOf(patterns).map((pattern) => pattern.replace(new RegExp(`^${program}\\b`), name));
  // A rule exempts only its own `rewrite_to`, so each wrapped spelling needs its own rule.
  const wraps = wordsOfCommand(draft.rewrite_to ?? "").includes(program) && program !== "pip";
  if (wraps)
    return [
      draft,
      { ...draft, command: respelled(draft.command, other), rewrite_to: draft.rewrite_to?.replace(program, other) },
    ];
  const both = `${program}|${other}`;
  return [
    {
      ...draft,
      command: respelled(draft.command, both),
      ...(draft.except && { except: respelled(draft.except, both) }),
    },
  ];
}

export function commandDrafts(ban: CommandBan, context: SentenceContext): RuleDraft[] {
  const draft = exceptSetup(draftOf(ban, context), ban, context);
  const conditions = [...listOf(draft.condition), ...(ban.isAtRoot ? ['context.cwd == "."'] : [])];
  return withSpellings(conditions.length > 0 ? { ...draft, condition: conditions.join(" and ") } : draft, context);
}
