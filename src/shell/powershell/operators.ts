// The operators whose result can name a path or a command, or can narrow a listing. Any other result is unknown.
import { memoised } from "../../base/collections.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { isKnown } from "../../programs/path-effects.ts";
import { printsFrom } from "../../programs/search-pattern.ts";
import { wildcardMatcher } from "./paths.ts";
import {
  applyToTexts,
  choice,
  concatenate,
  FALSE,
  itemsOf,
  joinTexts,
  list,
  mapLeaves,
  mapTexts,
  NULL,
  optionsOf,
  table,
  text,
  textsIn,
  TRUE,
  UNKNOWN_VALUE,
  type Value,
} from "./values.ts";

const NUMBER = /^-?\d+$/;
const COMPARISON = /^-(?<casing>[ci]?)(?<not>not|n(?=e$))?(?<test>eq?|like|match|in|contains)$/;
const MAX_RESULT_LENGTH = 1 << 22;

export function booleanText(truth: boolean | undefined): string {
  return truth === undefined ? UNKNOWN : truth ? TRUE : FALSE;
}

function truthOf(word = UNKNOWN): boolean | undefined {
  return word === TRUE ? true : word === FALSE ? false : undefined;
}

export function negate(value: Value): Value {
  return applyToTexts([value], ([word, another]) => {
    const truth = another === undefined ? truthOf(word) : undefined;
    return booleanText(truth === undefined ? undefined : !truth);
  });
}

function addTo(left: Value, right: Value): Value {
  if (left.kind === "list") return choice(optionsOf(right).map((each) => list([...left.items, ...itemsOf(each)])));
  if (left.kind === "table") return right.kind === "table" ? table(new Map([...left.entries, ...right.entries])) : left;
  return left.kind === "text" && NUMBER.test(left.word.text) ? UNKNOWN_VALUE : concatenate([left, right]);
}

export function add(left: Value, right: Value): Value {
  return choice(optionsOf(left).map((option) => addTo(option, right)));
}

/** An index that is not known may be any. */
export function elementAt(target: Value, key: string): Value {
  const elements = optionsOf(target).map((option) => {
    if (option.kind === "table") {
      return isKnown(key)
        ? (option.entries.get(key.toLowerCase()) ?? UNKNOWN_VALUE)
        : choice([...option.entries.values()]);
    }
    if (option.kind !== "list") return option.kind === "per-file" || key === "0" ? option : UNKNOWN_VALUE;
    const isCountable = NUMBER.test(key) && option.items.every(({ kind }) => kind !== "per-file" && kind !== "choice");
    return isCountable ? (option.items.at(Number(key)) ?? UNKNOWN_VALUE) : choice(option.items);
  });
  return choice(elements);
}

/** Replaces plain text. In a file's content, only the text that is put in is known. */
export function replace(target: Value, old: Value, replacement: Value): Value {
  return mapLeaves(target, (leaf) => {
    if (leaf.kind === "text" && leaf.word.files) {
      const around = `\n${UNKNOWN}\n`;
      return text({ text: leaf.word.text + around + textsIn(replacement).join(around), files: leaf.word.files });
    }
    const replaced = (whole = "", from = "", to = ""): string =>
      from !== "" && isKnown(whole + from) && whole.length * to.length < MAX_RESULT_LENGTH
        ? whole.split(from).join(to)
        : UNKNOWN;
    return mapTexts(leaf, replaced, [old, replacement]);
  });
}

/** The text that a regular expression matches, if that is only one. */
function plainTextOf(pattern: Value): Value {
  return mapTexts(pattern, (regex) => (/^(?:[\w /-]|\\\W)+$/.test(regex) ? regex.replace(/\\(.)/g, "$1") : UNKNOWN));
}

export function split(target: Value, separator: Value): Value {
  const [mark = UNKNOWN] = textsIn(separator);
  return mapLeaves(target, (leaf) => {
    const isPlain = leaf.kind === "text" && isKnown(leaf.word.text + mark) && mark !== "";
    return isPlain ? list(leaf.word.text.split(mark).map(text)) : UNKNOWN_VALUE;
  });
}

function format([template = "", ...values]: string[]): string {
  if (template.length * values.join("").length > MAX_RESULT_LENGTH) return UNKNOWN;
  return template.replace(/\{\{|\}\}|\{(\d+)([,:][^{}]*)?\}/g, (item, index?: string, style?: string) => {
    if (index === undefined) return item.charAt(0);
    return style === undefined ? (values[Number(index)] ?? UNKNOWN) : UNKNOWN;
  });
}

/** Compares one text with a pattern, or with the items of a list. Undefined if `operator` is no such comparison. */
export function compare(operator: string, left: Value, right: Value): Value | undefined {
  const { casing, not, test } = COMPARISON.exec(operator)?.groups ?? {};
  if (test === undefined) return undefined;
  const [subject, patterns] = test === "contains" ? [right, left] : [left, right];
  // With a list on its left, a comparison is a filter.
  if (subject.kind === "list" && subject !== NULL) return subject;
  const ignoresCase = casing !== "c";
  const testOf = memoised((pattern: string): ((word: string) => boolean | undefined) => {
    if (test === "like") return wildcardMatcher(pattern, ignoresCase);
    if (test === "match") return printsFrom({ patterns: [pattern], syntax: "perl", ignoresCase });
    return (word) => (ignoresCase ? word.toLowerCase() === pattern.toLowerCase() : word === pattern);
  });
  return applyToTexts([joinTexts(subject, " "), patterns], (texts) => {
    const [word = "", ...each] = texts;
    // A text of Windows has backslashes, where this reader's has slashes.
    const results = texts.every(isKnown)
      ? each.map((one) => testOf(one)(one.includes("\\") ? word.replaceAll("/", "\\") : word))
      : [];
    const holds = results.includes(true) || (results.length > 0 && !results.includes(undefined) ? false : undefined);
    return booleanText(holds === undefined ? undefined : holds !== (not !== undefined));
  });
}

/** `decisive` is the truth of one side that settles the whole: true for `-or`, and false for `-and`. */
function logical(decisive: boolean, left: Value, right: Value): Value {
  return applyToTexts([joinTexts(left, " "), joinTexts(right, " ")], (texts) => {
    const truths = texts.map((word) => truthOf(word));
    return booleanText(truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive);
  });
}

export function applyOperator(operator: string, left: Value, right: Value): Value {
  switch (operator.replace(/^-[ci](?=replace|split)/, "-")) {
    case "+":
      return add(left, right);
    case "-f":
      return applyToTexts([left, right], format);
    case "-join":
      return joinTexts(left, textsIn(right)[0] ?? "");
    case "-split":
      return split(left, plainTextOf(right));
    case "-replace": {
      const [pattern = NULL, replacement = text("")] = right.kind === "list" ? right.items : [right];
      return replace(left, plainTextOf(pattern), replacement);
    }
    case "-and":
    case "-or":
      return logical(operator === "-or", left, right);
    case "-as":
      return left;
    case "?":
      return right;
    case ":":
    case "??":
      return choice([left, right]);
    default:
      return compare(operator, left, right) ?? UNKNOWN_VALUE;
  }
}
