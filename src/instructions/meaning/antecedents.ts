// Resolves references: what "it" and "that file" stand for, and what a bare "Do not edit." is about.
import { isPath } from "../../../grammar/sentence/shapes.ts";
import type { Phrase, Word } from "../../../grammar/sentence/syntax.ts";
import type { Statement } from "../outline/statement.ts";
import { commands, opensWithOtherVerb, type Directive } from "./directive.ts";
import { isKindOfFile, nameOf, namesInBrackets, namesOf, namesUnder } from "./names.ts";
import { parseStatement } from "./parsed-statement.ts";
import { isName, linked, phrasesIn, phrasesUnder, some, wordsIn, wordsOf } from "./words.ts";

export interface Antecedent {
  readonly names: readonly string[];
  /** The statement that holds the antecedent, if it is not the directive's own. */
  readonly dependsOn?: Statement;
  /** The name opens its list item, as in a listing of a folder. */
  readonly isTopic: boolean;
}

interface Scope {
  readonly directives: readonly Directive[];
  readonly dependsOn?: Statement;
}

/** The places to search for an antecedent, nearest first. */
function scopesOf(directive: Directive, statement: Statement): Scope[] {
  const { directives } = parseStatement(statement);
  const place = directives.findIndex(({ objects }) => objects === directive.objects);
  const lead = statement.leads.slice(0, 1).filter(({ layout }) => layout === "heading" || layout === "item");
  // Neither a heading nor "This file is generated." refers to the path in the heading above it.
  const hasOwnTopic = statement.layout === "heading" || statement.earlier.some(({ text }) => /^this file/i.test(text));
  const others = [...statement.earlier, ...(hasOwnTopic ? [] : lead)].map((dependsOn) => ({
    directives: parseStatement(dependsOn).directives,
    dependsOn,
  }));
  return [{ directives: directives.slice(0, Math.max(0, place)) }, ...others];
}

/** The names that a sentence is about: "`x`: …", "`x` is …". */
function topicOf([first]: readonly Directive[]): string[] {
  if (!first || (first.modality !== "mention" && first.modality !== "stated")) return [];
  const phrases = first.subject.length > 0 ? first.subject : first.objects;
  if (opensWithOtherVerb(first)) return [];
  const kinds = phrases.filter(isKindOfFile);
  const places = kinds.length > 0 ? namesUnder(linked(first.modifiers, "in").slice(0, 1)) : [];
  return [...namesOf(phrases), ...kinds.flatMap(namesInBrackets), ...places];
}

/** The paths that a directive says are generated, excluding the generator and its inputs. */
function outputsOf(directive: Directive): string[] {
  const isOutput = ({ words }: Phrase): boolean => some(words, "generate");
  const all = [...directive.subject, ...directive.objects];
  const purposes = linked(directive.modifiers, "purpose").flatMap(({ clauses }) => clauses);
  const made = [directive, ...purposes].flatMap(({ verbs, objects }) => (some(verbs, "generate") ? objects : []));
  const phrases = [...made, ...all.filter(isOutput)];
  const isPlaced = phrases.length > 0 || some(directive.verbs, "generate");
  const places = isPlaced ? phrasesUnder(linked(directive.modifiers, "in", "to", "on").slice(0, 1)) : [];
  return [...namesOf([...phrases, ...places]), ...phrases.flatMap(namesInBrackets)].filter(isPath);
}

function pathsIn(directive: Directive): string[] {
  return wordsIn(directive)
    .filter((word) => isName(word) && isPath(word.text))
    .map(({ text }) => text);
}

function pathsMeant(directives: readonly Directive[], pointer: readonly Word[]): Omit<Antecedent, "dependsOn"> {
  const wantsOutput = some(pointer, "generate");
  const outputs = directives.flatMap(outputsOf);
  const [first, second] = directives;
  const isMaker = first !== undefined && first.subject.length > 0 && some(first.verbs, "generate");
  const topic = isMaker ? [] : topicOf(directives).filter(isPath);
  const isDescribedAsOutput = second !== undefined && wordsIn(second)[0]?.sense === "generate";
  if (topic.length > 0 && (isDescribedAsOutput || (outputs.length === 0 && !wantsOutput))) {
    return { names: topic, isTopic: true };
  }
  if (outputs.length > 0 || wantsOutput || pointer.length === 0) return { names: outputs, isTopic: false };
  // "Release notes go in `NEWS`", "Secrets: `.env`"
  const placed = directives
    .filter((directive) => !commands(directive) && !some(wordsIn(directive), "generate"))
    .flatMap((directive) => namesOf([...directive.objects, ...phrasesUnder(linked(directive.modifiers, "in"))]));
  return { names: directives.flatMap(pathsIn).length === 1 ? placed.filter(isPath) : [], isTopic: false };
}

/** Number agreement: "them" cannot refer to a single file. */
function agrees(directive: Directive, names: readonly string[], { directives }: Scope): boolean {
  const isPlural = wordsOf(directive.objects).some(({ text }) => ["them", "these", "those"].includes(text));
  const saysFiles = directives
    .flatMap(phrasesIn)
    .some(({ words }) => words.some(isName) && words.at(-1)?.text === "files");
  const isList = directives.some(({ subject, objects }) => subject.length > 1 || objects.length > 1);
  return (
    !isPlural ||
    saysFiles ||
    isList ||
    names.length > 1 ||
    names.some((name) => !/\.\w+$/.test(name) || /[*{<]/.test(name))
  );
}

/** Whether a sentence has a new subject that is not a path: "Field numbers are permanent". */
function changesSubject({ modality, subject }: Directive): boolean {
  return modality === "stated" && subject.some((phrase) => some(phrase.words.slice(-1), "unknown"));
}

export function pathAntecedent(directive: Directive, statement: Statement): Antecedent | undefined {
  const attached = directive.attachedTo && nameOf(directive.attachedTo);
  if (attached && isPath(attached)) return { names: [attached], isTopic: true };
  const endsSearch = (each: Directive): boolean => pathsIn(each).length > 0 || changesSubject(each);
  const scope = scopesOf(directive, statement).find(({ directives }) => directives.some(endsSearch));
  const meant = scope && pathsMeant(scope.directives, wordsOf(directive.objects));
  return meant && agrees(directive, meant.names, scope) ? { ...meant, dependsOn: scope.dependsOn } : undefined;
}

/** The command that a ban refers to: the one before its brackets, or the topic of the sentence. */
export function commandAntecedent(directive: Directive, statement: Statement): Antecedent | undefined {
  const attached = directive.attachedTo && nameOf(directive.attachedTo);
  if (attached) return { names: [attached], isTopic: true };
  const hasName = (each: Directive): boolean => wordsOf(phrasesIn(each)).some(isName);
  const scope = scopesOf(directive, statement).find(({ directives }) => directives.some(hasName));
  if (!scope) return undefined;
  // "Reset the database: `make reset` (ask first)" has its topic after a label.
  const label = scope.directives.findIndex(hasName);
  const isAlone = scope.directives.filter((each) => !each.attachedTo && hasName(each)).length === 1;
  const directives = scope.directives.slice(isAlone ? label : 0);
  // In "`make wipe` empties the database" the verb is unknown, so the command is parsed as the first of several nouns.
  const opening = directives[0]?.modality === "mention" ? wordsIn(directives[0]).slice(0, 1).filter(isName) : [];
  const topic = topicOf(directives);
  return {
    names: topic.length > 0 ? topic : opening.map(({ text }) => text),
    dependsOn: scope.dependsOn,
    isTopic: true,
  };
}
