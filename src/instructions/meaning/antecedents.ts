// What "that file" and "it" stand for, and what a bare "Do not edit." is about.
import { isPath } from "../../../grammar/sentence/shapes.ts";
import type { Phrase, Word } from "../../../grammar/sentence/syntax.ts";
import type { Statement } from "../outline/statement.ts";
import { isKindOfFile, nameOf, namesInBrackets, namesOf, namesUnder } from "./names.ts";
import { commands, opensWithOtherVerb, type Directive } from "./directive.ts";
import { understand } from "./parsed-statement.ts";
import { isName, linked, phrasesIn, phrasesUnder, some, wordsIn, wordsOf } from "./words.ts";

export interface Antecedent {
  readonly names: readonly string[];
  /** The sentence that holds it, if that is another one. */
  readonly context?: Statement;
  /** It opens its item, as in a map of a folder. */
  readonly isTopic: boolean;
}

interface Scope {
  readonly orders: readonly Directive[];
  readonly context?: Statement;
}

/** Where to look, nearest first. */
function scopesOf(order: Directive, statement: Statement): Scope[] {
  const { orders } = understand(statement);
  const place = orders.findIndex(({ objects }) => objects === order.objects);
  const lead = statement.leads.slice(0, 1).filter(({ layout }) => layout === "heading" || layout === "item");
  // Neither a heading nor "This file is generated." is about the path in the heading above it.
  const hasOwnTopic = statement.layout === "heading" || statement.earlier.some(({ text }) => /^this file/i.test(text));
  const others = [...statement.earlier, ...(hasOwnTopic ? [] : lead)].map((context) => ({
    orders: understand(context).orders,
    context,
  }));
  return [{ orders: orders.slice(0, Math.max(0, place)) }, ...others];
}

/** What a sentence is about: "`x`: …", "`x` is …". */
function topicOf([first]: readonly Directive[]): string[] {
  if (!first || (first.modality !== "mention" && first.modality !== "stated")) return [];
  const phrases = first.subject.length > 0 ? first.subject : first.objects;
  if (opensWithOtherVerb(first)) return [];
  const kinds = phrases.filter(isKindOfFile);
  const places = kinds.length > 0 ? namesUnder(linked(first.modifiers, "in").slice(0, 1)) : [];
  return [...namesOf(phrases), ...kinds.flatMap(namesInBrackets), ...places];
}

/** What is said to be generated, as against what generates it and what it is made from. */
function outputsOf(order: Directive): string[] {
  const isOutput = ({ words }: Phrase): boolean => some(words, "generate");
  const all = [...order.subject, ...order.objects];
  const purposes = linked(order.modifiers, "purpose").flatMap(({ clauses }) => clauses);
  const made = [order, ...purposes].flatMap(({ verbs, objects }) => (some(verbs, "generate") ? objects : []));
  const phrases = [...made, ...all.filter(isOutput)];
  const isPlaced = phrases.length > 0 || some(order.verbs, "generate");
  const places = isPlaced ? phrasesUnder(linked(order.modifiers, "in", "to", "on").slice(0, 1)) : [];
  return [...namesOf([...phrases, ...places]), ...phrases.flatMap(namesInBrackets)].filter(isPath);
}

function pathsIn(order: Directive): string[] {
  return wordsIn(order)
    .filter((word) => isName(word) && isPath(word.text))
    .map(({ text }) => text);
}

function pathsMeant(orders: readonly Directive[], pointer: readonly Word[]): Omit<Antecedent, "basis"> {
  const wantsOutput = some(pointer, "generate");
  const outputs = orders.flatMap(outputsOf);
  const [first, second] = orders;
  const isMaker = first !== undefined && first.subject.length > 0 && some(first.verbs, "generate");
  const topic = isMaker ? [] : topicOf(orders).filter(isPath);
  const isDescribedAsOutput = second !== undefined && wordsIn(second)[0]?.sense === "generate";
  if (topic.length > 0 && (isDescribedAsOutput || (outputs.length === 0 && !wantsOutput))) {
    return { names: topic, isTopic: true };
  }
  if (outputs.length > 0 || wantsOutput || pointer.length === 0) return { names: outputs, isTopic: false };
  // "Release notes go in `NEWS`", "Secrets: `.env`"
  const placed = orders
    .filter((order) => !commands(order) && !some(wordsIn(order), "generate"))
    .flatMap((order) => namesOf([...order.objects, ...phrasesUnder(linked(order.modifiers, "in"))]));
  return { names: orders.flatMap(pathsIn).length === 1 ? placed.filter(isPath) : [], isTopic: false };
}

/** "them" is not one file. */
function agrees(order: Directive, names: readonly string[], { orders }: Scope): boolean {
  const isPlural = wordsOf(order.objects).some(({ text }) => ["them", "these", "those"].includes(text));
  const saysFiles = orders.flatMap(phrasesIn).some(({ words }) => words.some(isName) && words.at(-1)?.text === "files");
  const isList = orders.some(({ subject, objects }) => subject.length > 1 || objects.length > 1);
  return (
    !isPlural ||
    saysFiles ||
    isList ||
    names.length > 1 ||
    names.some((name) => !/\.\w+$/.test(name) || /[*{<]/.test(name))
  );
}

/** "Field numbers are permanent" turns to something that no path before it names. */
function changesSubject({ modality, subject }: Directive): boolean {
  return modality === "stated" && subject.some((phrase) => some(phrase.words.slice(-1), "unknown"));
}

export function pathAntecedent(order: Directive, statement: Statement): Antecedent | undefined {
  const hosted = order.attachedTo && nameOf(order.attachedTo);
  if (hosted && isPath(hosted)) return { names: [hosted], isTopic: true };
  const settlesIt = (each: Directive): boolean => pathsIn(each).length > 0 || changesSubject(each);
  const scope = scopesOf(order, statement).find(({ orders }) => orders.some(settlesIt));
  const meant = scope && pathsMeant(scope.orders, wordsOf(order.objects));
  return meant && agrees(order, meant.names, scope) ? { ...meant, context: scope.context } : undefined;
}

/** A command is meant only where the brackets follow it, or where it is the topic. */
export function commandAntecedent(order: Directive, statement: Statement): Antecedent | undefined {
  const hosted = order.attachedTo && nameOf(order.attachedTo);
  if (hosted) return { names: [hosted], isTopic: true };
  const hasName = (each: Directive): boolean => wordsOf(phrasesIn(each)).some(isName);
  const scope = scopesOf(order, statement).find(({ orders }) => orders.some(hasName));
  if (!scope) return undefined;
  // "Reset the database: `make reset` (ask first)" has its topic after a label.
  const label = scope.orders.findIndex(hasName);
  const isAlone = scope.orders.filter((each) => !each.attachedTo && hasName(each)).length === 1;
  const orders = scope.orders.slice(isAlone ? label : 0);
  // In "`make wipe` empties the database" the verb is one that we do not know, so the name has nouns after it.
  const opening = orders[0]?.modality === "mention" ? wordsIn(orders[0]).slice(0, 1).filter(isName) : [];
  const topic = topicOf(orders);
  return { names: topic.length > 0 ? topic : opening.map(({ text }) => text), context: scope.context, isTopic: true };
}
