// Whether what a proposed rule names can be traced to the file, the repository or the quoted sentence.
import { FILE_KINDS, NAMED_FILES } from "../../../grammar/sentence/lexicon/files.ts";
import { NAMED_ACTIONS } from "../../../grammar/sentence/lexicon/named-actions.ts";
import { isProgram, COMPETITORS } from "../../../grammar/sentence/lexicon/programs.ts";
import { tagsOf } from "../../../grammar/sentence/tagger.ts";
import { listOf, unique, uniqueBy } from "../../base/collections.ts";
import { baseName, segmentsOf } from "../../base/paths.ts";
import type { RepoFacts } from "../../ir/instructions.ts";
import type { Proposal } from "../../ir/proposals.ts";
import { spacedWords } from "./quotes.ts";

type Spec = Proposal["rule"];

/** Tests whether a text has these words in this order, ignoring case. */
export type Mentions = (words: string) => boolean;

export function mentionsIn(text: string): Mentions {
  const all = spacedWords(text).toLowerCase();
  return (words) => spacedWords(words).trim() !== "" && all.includes(spacedWords(words).toLowerCase());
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

/** The programs, paths and capabilities that a rule is about. */
export function namesIn(spec: Spec): string[] {
  return [
    ...commandsOf(spec).flatMap(programsOf),
    ...listOf(spec.paths).flatMap(literalsOf),
    ...listOf(spec.capability),
  ];
}

function isInRepository(spec: Spec, folder: string, repo: RepoFacts): boolean {
  const exists = (path: string): boolean =>
    segmentsOf(path).length > 0 && repo.hasPath([...segmentsOf(folder), ...segmentsOf(path)].join("/"));
  const isScript = (word: string): boolean => repo.hasScript(folder, word) || (word.includes("/") && exists(word));
  return (
    listOf(spec.paths).some((glob) => exists(glob.replace(/[^/]*[*?{].*/, ""))) ||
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
    listOf(spec.paths).some(isParaphrasedPath) ||
    listOf(spec.capability).some(isParaphrasedCapability)
  );
}

export interface GroundingContext {
  readonly sentence: string;
  readonly isInFile: Mentions;
  readonly folder: string;
  readonly repo: RepoFacts;
}

export function isGrounded(spec: Spec, { sentence, isInFile, folder, repo }: GroundingContext): boolean {
  return namesIn(spec).some(isInFile) || isInRepository(spec, folder, repo) || matchesParaphrase(spec, sentence);
}

/** The words of a rule that its file does not have, for the person who is asked to adopt it. */
export function newWordsOf(spec: Spec, isInFile: Mentions): string[] {
  const { paths, except, when_changed, when_all_changed, capability, rewrite_to, reason, condition = "" } = spec;
  const values = condition.match(/"[^"]*"|'[^']*'|\b\d+\b/g) ?? [];
  const others = [paths, except, when_changed, when_all_changed, capability, rewrite_to, values, reason].flatMap(
    listOf,
  );
  const words = unique([...commandsOf(spec), ...others].flatMap((text) => text.split(/[\s|]+/)))
    .map((word) => word.replace(/^[!"'`(]+|["'`),.;:]+$/g, ""))
    .filter((word) => spacedWords(word).trim() !== "" && !isInFile(word));
  return uniqueBy(words, (word) => word.toLowerCase());
}
