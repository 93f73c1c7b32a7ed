// Whether what a proposed rule names can be traced to the file, the repository or the quoted sentence.
import { FILE_KINDS, NAMED_FILES } from "../../../grammar/sentence/lexicon/files.ts";
import { NAMED_ACTIONS } from "../../../grammar/sentence/lexicon/named-actions.ts";
import { isProgram, COMPETITORS } from "../../../grammar/sentence/lexicon/programs.ts";
import { tagsOf } from "../../../grammar/sentence/tagger.ts";
import { listOf, unique, uniqueBy } from "../../base/collections.ts";
import { baseName, segmentsOf } from "../../base/paths.ts";
import { quoted } from "../../base/text.ts";
import type { RepoFacts } from "../../ir/instructions.ts";
import type { Proposal } from "../../ir/proposals.ts";
import { isAboutAttribution } from "../rules/message/message-bans.ts";
import { spacedWords } from "./quotes.ts";

type Spec = Proposal["rule"];

/** Tests whether a text has these words in this order, ignoring case. */
export type Mentions = (words: string) => boolean;

export function mentionsIn(text: string): Mentions {
  const all = spacedWords(text).toLowerCase();
  // Code without any word, such as `!!`, must stand in backticks.
  return (words) =>
    spacedWords(words).trim() === "" ? text.includes(quoted(words)) : all.includes(spacedWords(words).toLowerCase());
}

const commandsOf = (spec: Spec): string[] =>
  [spec.command, spec.executables, spec.checks, spec.skip_checks].flatMap(listOf);

const wordsOfCommand = (command: string): string[] => command.split(/\s+/).filter((word) => !/^\w+=/.test(word));

/** The programs of a command pattern. If the program is `*`, the pattern's other words. */
function programsOf(command: string): string[] {
  const [program = "", ...rest] = wordsOfCommand(command);
  return program === "*" ? rest : program.split("|").map(baseName);
}

/** The plain text between the wildcards of a glob. */
const literalsOf = (glob: string): string[] => segmentsOf(glob).flatMap((segment) => segment.split(/[*?{},]+/));

/** The words that a regular expression matches literally. */
const wordsOfRegex = (regex: string): string[] =>
  regex.replace(/\\.|\[[^\]]*\]|\(\?\w*[:)]/g, " ").match(/\p{L}{3,}/gu) ?? [];

const textsOf = (spec: Spec): string[] => [
  ...[spec.forbid, spec.forbid_import].flatMap(listOf),
  ...[spec.forbid_regex, spec.require_regex].flatMap(listOf).flatMap(wordsOfRegex),
];

/** The paths that a rule protects or asks for. A glob that only limits a rule, such as `*.ts`, would ground any rule. */
const pathsOf = (spec: Spec): string[] => [spec.paths, spec.also_change].flatMap(listOf);

/** The programs, paths, capabilities and texts that a rule is about. */
export function namesIn(spec: Spec): string[] {
  return [
    ...commandsOf(spec).flatMap(programsOf),
    ...pathsOf(spec).flatMap(literalsOf),
    ...textsOf(spec),
    ...listOf(spec.capability),
  ];
}

function isInRepository(spec: Spec, folder: string, repo: RepoFacts): boolean {
  const exists = (path: string): boolean =>
    segmentsOf(path).length > 0 && repo.hasPath([...segmentsOf(folder), ...segmentsOf(path)].join("/"));
  const isScript = (word: string): boolean => repo.hasScript(folder, word) || (word.includes("/") && exists(word));
  return (
    pathsOf(spec).some((glob) => exists(glob.replace(/[^/]*[*?{].*/, ""))) ||
    commandsOf(spec).flatMap(wordsOfCommand).some(isScript)
  );
}

/** Whether the rule is a known translation of the sentence's English: "force-push", "CI workflows". */
function matchesParaphrase(spec: Spec, sentence: string): boolean {
  const senses = new Set<unknown>(tagsOf(sentence).map(({ sense }) => sense));
  const words = spacedWords(sentence).toLowerCase().trim().split(" ");
  // The stem of `publish` is in "publishing", and that of `release` in "releasing".
  const hasStem = (word: string): boolean =>
    word.length > 2 && words.some((each) => each.startsWith(word.replace(/(?<=...)(?:e|s)$/, "")));
  const namedActions = NAMED_ACTIONS.filter(({ verbs, noun }) =>
    noun ? senses.has(noun) : verbs.some((verb) => senses.has(verb)),
  );
  const globs = words.flatMap((word) => [...(FILE_KINDS.get(word) ?? []), ...(NAMED_FILES.get(word) ?? [])]);

  const isParaphrasedCommand = (command: string): boolean => {
    const [, ...rest] = wordsOfCommand(command);
    const programs = programsOf(command);
    const isOfNamedAction = namedActions.some(({ commands = [] }) =>
      commands.some((each) => programs.includes(programsOf(each)[0] ?? "")),
    );
    // "Use `pnpm`" rules out `npm`.
    const isCompetitor = words.some((word) =>
      COMPETITORS.get(word)?.some((competitor) => programs.includes(competitor)),
    );
    return (
      isOfNamedAction ||
      isCompetitor ||
      (programs.some(isProgram) && rest.flatMap((word) => word.split(/[^a-z]+/)).some(hasStem))
    );
  };
  const isParaphrasedPath = (glob: string): boolean =>
    literalsOf(glob).some((literal) => literal !== "" && globs.some((each) => literalsOf(each).includes(literal)));
  const isParaphrasedCapability = (name: string): boolean =>
    namedActions.some(({ capability }) => capability === name) || name.split(/[^a-z]+/).some(hasStem);
  return (
    commandsOf(spec).some(isParaphrasedCommand) ||
    pathsOf(spec).some(isParaphrasedPath) ||
    listOf(spec.capability).some(isParaphrasedCapability)
  );
}

/** Whether a rule on code or messages is a known translation of the sentence: "no default exports", "no AI credits". */
function matchesTextParaphrase(spec: Spec, sentence: string): boolean {
  const patterns = [spec.forbid, spec.forbid_regex].flatMap(listOf).join(" ");
  if (/emoji/i.test(sentence) && /\\[xp]\{/.test(patterns)) return true;
  if (!spec.text_of) return patterns !== "" && tagsOf(sentence).some(({ sense }) => sense === "construct");
  // The words of a format are seldom in its pattern, so the sentence only has to be about such a message.
  const isFormat = spec.conventional !== undefined || spec.require_regex !== undefined;
  if (isFormat) return /\b(?:commit|PRs?\b|pull request|branch)/i.test(sentence);
  return /co-authored|generated/i.test(patterns) && isAboutAttribution(sentence, true);
}

export interface GroundingContext {
  readonly sentence: string;
  readonly isInFile: Mentions;
  readonly folder: string;
  readonly repo: RepoFacts;
}

export function isGrounded(spec: Spec, { sentence, isInFile, folder, repo }: GroundingContext): boolean {
  return (
    namesIn(spec).some(isInFile) ||
    isInRepository(spec, folder, repo) ||
    matchesParaphrase(spec, sentence) ||
    matchesTextParaphrase(spec, sentence)
  );
}

/** The words of a rule that its file does not have, for the person who is asked to adopt it. */
export function newWordsOf(spec: Spec, isInFile: Mentions): string[] {
  const { except, when_changed, when_all_changed, capability, rewrite_to, reason, condition = "" } = spec;
  const values = condition.match(/"[^"]*"|'[^']*'|\b\d+\b/g) ?? [];
  const globs = [pathsOf(spec), spec.in, except, when_changed, when_all_changed];
  const others = [...globs, textsOf(spec), capability, rewrite_to, values, reason].flatMap(listOf);
  const words = unique([...commandsOf(spec), ...others].flatMap((text) => text.split(/[\s|]+/)))
    .map((word) => word.replace(/^[!"'`(]+|["'`),.;:]+$/g, ""))
    .filter((word) => spacedWords(word).trim() !== "" && !isInFile(word));
  return uniqueBy(words, (word) => word.toLowerCase());
}
