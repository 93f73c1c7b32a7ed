// Finds the commands that a directive names as checks.
import {
  CHECK_WORDS,
  UTILITIES,
  LONG_RUNNING,
  HOOK_MANAGERS,
  isProgram,
  RUNNERS,
} from "../../../grammar/sentence/lexicon/programs.ts";
import { isCommand, isPath, mayBeCommand } from "../../../grammar/sentence/shapes.ts";
import type { Phrase, Word } from "../../../grammar/sentence/syntax.ts";
import { forbids, type Directive } from "../meaning/directive.ts";
import { namesInBrackets } from "../meaning/names.ts";
import { parseStatement } from "../meaning/parsed-statement.ts";
import { isName, linked, mayNameCommand, phrasesIn, phrasesUnder, some, textOf } from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import {
  commandsInChain,
  isKnownCommand,
  isPlaceholder,
  partsOf,
  programOf,
  withProgram,
  withRunner,
  wordsOfCommand,
} from "./command-text.ts";
import type { SentenceContext } from "./extraction.ts";

/** Whether a command's words mark it as a check: `make lint`, `cargo fmt`. */
export function looksLikeCheck(command: string): boolean {
  return partsOf(command).some((word) => CHECK_WORDS.has(word.toLowerCase()));
}

function canBeCheck(command: string): boolean {
  const words = wordsOfCommand(command);
  const isLongRunning = words.some((word) => LONG_RUNNING.has(word.slice(word.lastIndexOf(":") + 1)));
  // A command with a substitution is never typed the same way twice, and a fence may hold prose.
  const isRepeatable = !/\$\(|, |[^ -~]/.test(command);
  const installsTool =
    words.includes("install") && (words.includes("-g") || /^(brew|pipx|apt|apt-get)$/.test(programOf(command)));
  const isSetup = installsTool || words.some((word, at) => HOOK_MANAGERS.has(word) && words[at + 1] === "install");
  const isUtility = UTILITIES.has(programOf(command)) || isSetup || words.slice(1).join() === "clean";
  const runsAnything = RUNNERS.includes(words.filter((word) => !isPlaceholder(word)).join(" "));
  return mayBeCommand(command) && !runsAnything && isRepeatable && !isLongRunning && !isUtility;
}

function namesIn(phrase: Phrase, takesBare: boolean): string[] {
  // "the `make` targets" names no particular command.
  const isFamily = (name: string): boolean =>
    isProgram(name) && /^(targets|commands|scripts|recipes|tasks)$/.test(phrase.words.at(-1)?.text ?? "");
  // "the `lint` job" is not a command.
  const isAttribute = ({ text }: Word, at: number): boolean =>
    !isCommand(text) && phrase.words[0]?.text === "the" && phrase.words[at + 1]?.sense === "unknown";
  const names = phrase.words
    .filter(
      (word, at) =>
        (word.sense === "code" || (takesBare && isName(word))) && !isFamily(word.text) && !isAttribute(word, at),
    )
    .map(({ text }) => text);
  return names.length > 0 ? names : namesInBrackets(phrase).filter((name) => takesBare || !isProgram(name));
}

/** Recovers `b` from "Run `a` to lint and `b` to test", where the parser attaches it to the purpose of `a`. */
function afterPurposes({ modifiers }: Directive): Phrase[] {
  return linked(modifiers, "purpose", "for").flatMap((modifier) => {
    const phrases = phrasesUnder([modifier]);
    const named = phrases.filter(({ words }) => words.some(isName));
    return named.length === 1 ? named.filter(({ joiner, words }) => joiner === "and" && words.length === 1) : [];
  });
}

/** The phrases in which a directive can name its command, likeliest first. */
function placesOfCommand(directive: Directive): (readonly Phrase[])[] {
  const { subject, verbs, objects, modifiers } = directive;
  const direct = [...subject, ...objects, ...(some(verbs, "run") ? afterPurposes(directive) : [])];
  const takesCommand = verbs.length === 0 || some(verbs, "run", "use", "pass", "obtain", "skip");
  const trailing = phrasesUnder(linked(modifiers, "purpose", "for", "in", "on", "before"));
  const bracketed = [...direct, ...trailing].filter(({ words }) => !words.some(isName));
  return [takesCommand ? direct : [], phrasesUnder(linked(modifiers, "with", "by", "from")), bracketed];
}

interface NamedChecks {
  readonly names: readonly string[];
  /** The commands that may be run instead: "`a` or `b`", "`a` (or `b`)". */
  readonly substitutes: readonly string[];
}

export const checkNames = (directive: Directive, context: SentenceContext): readonly string[] =>
  namedChecks(directive, context).names;

export function namedChecks(directive: Directive, context: SentenceContext): NamedChecks {
  if (!mayNameCommand(directive)) return { names: [], substitutes: [] };
  const saysRun = some(directive.verbs, "run") || context.statement.layout === "line";
  const isMeant = (name: string): boolean => {
    const isPlausible = saysRun || some(directive.verbs, "pass") || (name.includes(" ") && looksLikeCheck(name));
    return (
      isKnownCommand(name, context, true) || (isPlausible && mayBeCommand(name) && (isCommand(name) || !isPath(name)))
    );
  };
  // Without backticks, a program's name is often only the topic: "`make lint` - Run ESLint".
  const isDescription = /^(`[^`]+`)/.test(context.statement.text) || context.statement.layout === "row";
  const takesBare = some(directive.verbs, "run") && !isDescription;
  const meantIn = (phrase: Phrase): string[] => namesIn(phrase, takesBare).filter(isMeant);
  const candidates = placesOfCommand(directive).map((phrases) =>
    phrases.filter((phrase) => meantIn(phrase).length > 0),
  );
  const phrases = candidates.find((each) => each.length > 0) ?? [];
  const others = phrases.slice(1).some(({ joiner }) => joiner === "or") ? phrases.slice(1) : [];
  const names = phrases
    .filter((phrase) => !others.includes(phrase))
    .flatMap(meantIn)
    .flatMap(commandsInChain)
    .map((name) => withRunner(withProgram(name), context))
    .filter(canBeCheck);
  const asides = phrasesIn(directive).flatMap((phrase) => phrase.asides.flatMap(({ clauses }) => clauses.slice(0, 1)));
  const bracketed = asides.flatMap(({ joiner, objects }) => (joiner === "or" ? objects : []));
  // In "with prettier, via `npx prettier -w .`" the first is only the name of the tool.
  return {
    names: names.filter((name) => !names.some((other) => wordsOfCommand(other).indexOf(name) > 0)),
    substitutes: [...others, ...bracketed].flatMap(meantIn),
  };
}

interface Referent {
  readonly names: readonly string[];
  readonly dependsOn?: Statement;
}

/** Resolves "it" in "Run it before committing" to the single command earlier in the sentence, or in the one before. */
export function commandsReferredTo(directive: Directive, context: SentenceContext): Referent | undefined {
  const { verbs, objects, modifiers } = directive;
  // "`x` formats the code. Run before every commit."
  const isImplied = objects.length === 0 && context.statement.layout === "prose" && modifiers[0]?.link === "before";
  const refersBack = /^(it|this|this (command|script|check))$/.test(textOf(objects));
  if (!some(verbs, "run", "use") || !(refersBack || (isImplied && !mayNameCommand(directive)))) return undefined;
  const checksNamedIn = (directives: readonly Directive[]): (readonly string[])[] =>
    directives
      .flatMap((each) => (each.attachedTo || forbids(each) ? [] : [checkNames(each, context)]))
      .filter((names) => names.length > 0);
  const { directives } = parseStatement(context.statement);
  const near = checksNamedIn(directives.slice(0, Math.max(0, directives.indexOf(directive))));
  const dependsOn = near.length > 0 ? undefined : context.statement.earlier[0];
  const [names, ...others] = dependsOn ? checksNamedIn(parseStatement(dependsOn).directives) : near;
  // An item that opens with a command goes on to describe it.
  const isEntry = dependsOn?.layout === "item" && dependsOn.text.startsWith(`\`${names?.[0]}\``);
  return names && (isEntry || (refersBack && others.length === 0)) ? { names, dependsOn } : undefined;
}
