import { parseCommandSyntax, type WordSyntax } from "../../grammar/command-pattern.ts";
import { memoised } from "../base/collections.ts";
import type { Parsed } from "../base/errors.ts";
import type { CommandPattern, FlagPattern, Wildcard, WordPattern } from "../ir/patterns.ts";
import type { Rewrite } from "../kinds/command/rule.ts";
import { looksLikeFlag, viewOf } from "../patterns/command-view.ts";
import { exampleOf, literalsOf } from "../patterns/wildcard.ts";

const SHELL_HINT =
  "write a pattern for each command; `a|b` with no spaces gives alternatives, and quotes make text literal";
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

function isFlag(alternative: Wildcard): boolean {
  return looksLikeFlag(exampleOf(alternative));
}

function programOf(alternative: Wildcard): Wildcard {
  if (alternative.length === 1) return [viewOf(alternative).program];
  const last = alternative.findLastIndex((piece) => piece.includes("/"));
  return alternative.slice(Math.max(0, last)).map((piece) => piece.slice(piece.lastIndexOf("/") + 1));
}

/** Splits `--env=dev|prod` into its name and its value. */
function splitAtEquals([first = [], ...others]: WordPattern): { name: WordPattern; value?: WordPattern } {
  const at = first.findIndex((piece) => piece.includes("="));
  const piece = first[at];
  if (piece === undefined) return { name: [first, ...others] };
  const equals = piece.indexOf("=");
  return {
    name: [[...first.slice(0, at), piece.slice(0, equals)]],
    value: [[piece.slice(equals + 1), ...first.slice(at + 1)], ...others],
  };
}

/** Reads a flag with the program table, given the words before it. It may be a cluster, or take a value. */
function readFlag(
  word: WordSyntax,
  before: readonly string[],
): { flags: FlagPattern[]; next: "value" | "either" | "operand" } {
  const absent = word.negated;
  const { name, value } = splitAtEquals(word.alternatives);
  if (value) return { flags: [{ name, value, absent }], next: "operand" };

  const probe = viewOf([...before, exampleOf(name[0]), "x"]);
  const read = probe.flags.filter(({ index }) => index === before.length);
  const takesValue = read.some(({ valueIndex }) => valueIndex !== undefined);
  const next = takesValue ? "value" : probe.operands.at(-1)?.uncertain ? "either" : "operand";
  const sure = read.filter(({ uncertain }) => !uncertain);
  if (literalsOf(name)?.length !== 1 || sure.length === 0) return { flags: [{ name, absent }], next };

  const letters = read.filter(({ uncertain }) => uncertain).map(({ spellings }) => spellings[0] ?? "");
  const flags = sure.map((flag): FlagPattern => ({
    name: [[flag.spellings[0] ?? ""]],
    value: flag.value === undefined || flag.valueIndex !== undefined ? undefined : [[flag.value]],
    absent,
    cluster: letters.length > 0 ? letters : undefined,
  }));
  return { flags, next };
}

function readArguments(program: WordPattern, words: readonly WordSyntax[]): Pick<CommandPattern, "operands" | "flags"> {
  const operands: WordPattern[] = [];
  const flags: FlagPattern[] = [];
  const before = [exampleOf(program[0])];
  let next: "value" | "either" | "operand" = "operand";
  for (const word of words) {
    const example = exampleOf(word.alternatives[0]);
    const last = flags.at(-1);
    if (looksLikeFlag(example) && !before.includes("--")) {
      const read = readFlag(word, before);
      flags.push(...read.flags);
      next = word.negated && read.next === "either" ? "operand" : read.next;
      if (example === "--") before.push(example);
    } else if (last && next === "value") {
      flags.splice(-1, 1, { ...last, value: word.alternatives });
      if (!last.absent) before.push(exampleOf(last.name[0]), example);
      next = "operand";
    } else {
      if (last && next === "either") flags.splice(-1, 1, { ...last, beforeOperand: operands.length });
      operands.push(word.alternatives);
      before.push(example);
      next = "operand";
    }
  }
  return { operands, flags };
}

const MAX_WORDS = 100;

function errorIn([program, ...words]: readonly WordSyntax[]): string | undefined {
  if (words.length >= MAX_WORDS) return `it has more than ${MAX_WORDS} words`;
  if (program?.alternatives.some(isFlag)) return "it starts with a flag; start with the program, or with `*` for any";
  if (program?.alternatives.some(([start = ""]) => ASSIGNMENT.test(start)))
    return "it starts with a variable; start with the program";
  const isMixed = ({ alternatives }: WordSyntax): boolean => {
    const { name, value } = splitAtEquals(alternatives);
    if (!alternatives.some(isFlag)) return false;
    return value
      ? alternatives.slice(1).some(isFlag)
      : !name.every((each) => isFlag(each) && !each.join("").includes("="));
  };
  return words.some(isMixed)
    ? "the alternatives of one word must all be operands, all flags, or all values of one flag"
    : undefined;
}

function parseWords(text: string): Parsed<{ words: readonly WordSyntax[]; pattern: CommandPattern }> {
  const syntax = parseCommandSyntax(text.trim());
  if (syntax.error) return { error: { ...syntax.error, hint: SHELL_HINT } };
  const { words, closed } = syntax.value;
  const message = errorIn(words);
  if (message) return { error: { message } };
  const program = words[0]?.alternatives.map(programOf) ?? [];
  return {
    value: { words, pattern: { text: text.trim(), program, ...readArguments(program, words.slice(1)), closed } },
  };
}

/** Rules that name the same command share its pattern, and so what the analysis derives from it. */
export const parseCommandPattern = memoised((text: string): Parsed<CommandPattern> => {
  const parsed = parseWords(text);
  return parsed.error ? parsed : { value: parsed.value.pattern };
}, 1000);

export function parseRewrite(text: string): Parsed<Rewrite> {
  const parsed = parseWords(text);
  if (parsed.error) return parsed;
  const { words, pattern } = parsed.value;
  const literals = words.map(({ alternatives, negated }) => (negated ? undefined : literalsOf(alternatives)));
  if (pattern.closed || literals.some((each) => each?.length !== 1)) {
    const hint =
      "the other words of the command are kept without being named; put `*`, `|`, `!` or `$` in quotes to mean it literally";
    return { error: { message: "a replacement is plain words, not a pattern", hint } };
  }
  return { value: { text: pattern.text, words: literals.flatMap((each) => each ?? []), pattern } };
}

/** Parses a check's name as a command pattern, if it is one. A `<placeholder>` matches anything. */
export function commandOfCheck(name: string): CommandPattern | undefined {
  const words = name.replace(/<[^<>]*>(?:\.\.\.)?/g, "\0").split(/\s+/);
  const program = words.findIndex((word) => !ASSIGNMENT.test(word));
  const end = words.findLastIndex((word) => word !== "\0") + 1;
  const parsed = parseCommandPattern(words.slice(program, end).join(" ").replaceAll("\0", "*"));
  return parsed.error ? undefined : parsed.value;
}
