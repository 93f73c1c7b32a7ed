// Expands the parsed parts of a word into pieces.
import type { ParameterExpansionPart, ParameterRemoveOperation, SyntaxNode, Word, WordPart } from "unbash";
import type { Quoting } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { nameMatcher } from "../../programs/name-pattern.ts";
import { isKnown, mapArgument } from "../../programs/path-effects.ts";
import type { Argument } from "../../programs/program.ts";
import { LimitExceeded } from "../effect-collector.ts";
import { patternOf } from "../glob.ts";
import { FIELD_BREAK, literalPieces, textOf, type WordPiece } from "../pieces.ts";
import { followSubstitutions, type Frame, substitute } from "./frame.ts";
import { type ShellValue, type State, UNKNOWN_VALUE } from "./state.ts";

const MAX_LIST_INDEX = 1000;
const EMPTY_VALUE: ShellValue = [{ text: "" }];

/** Whether the first `count` elements are one word each. A glob or an unknown word may expand to any number. */
export function canCount(elements: ShellValue, count: number): boolean {
  if (Math.min(count, elements.length) > MAX_LIST_INDEX)
    throw new LimitExceeded("the script counts too far into a list");
  return count >= 0 && elements.slice(0, count).every(({ text, matches }) => !matches && text !== UNKNOWN);
}

function elementOf(elements: ShellValue | undefined, index: string): ShellValue {
  if (!elements) return UNKNOWN_VALUE;
  if (index === "@") return elements;
  if (index === "*") return elements.length === 1 ? elements : [{ text: elements.map(({ text }) => text).join(" ") }];
  if (!/^\d+$/.test(index)) return UNKNOWN_VALUE;
  if (!canCount(elements, Number(index))) return UNKNOWN_VALUE;
  const element = elements[Number(index)];
  return element ? [element] : EMPTY_VALUE;
}

/** What is assumed of a variable that the script has not set: `TMPDIR` is some temporary folder, and `SHELL` some shell. */
function inheritedValue(name: string): ShellValue | undefined {
  if (name === "TMPDIR") return [{ text: `/tmp/tmp.${UNKNOWN}` }];
  return name === "SHELL" ? [{ text: `${UNKNOWN}/sh` }] : undefined;
}

/** What `$name` or `${name[index]}` stands for. */
export function valueOf(name: string, state: State, index = "0"): ShellValue {
  if (name === "@" || name === "*") return elementOf(state.parameters, name);
  if (/^[1-9]\d*$/.test(name)) return elementOf(state.parameters, String(Number(name) - 1));
  const folder = name === "PWD" ? state.cwd : name === "OLDPWD" ? state.previous : undefined;
  if (folder?.known) return [{ text: folder.path }];
  return elementOf(state.variables.get(name) ?? inheritedValue(name), index);
}

/** Implements `${name%pattern}`, `%%`, `#` and `##`. */
function remover({ operator }: ParameterRemoveOperation, pattern: string, frame: Frame): (text: string) => string {
  const matches = nameMatcher(pattern);
  return (text) => {
    if (!isKnown(text) || !isKnown(pattern)) return UNKNOWN;
    for (let tried = 0; tried <= text.length; tried += 1) {
      const length = operator.length === 1 ? tried : text.length - tried;
      const cut = operator.startsWith("#") ? length : text.length - length;
      const [head, tail] = [text.slice(0, cut), text.slice(cut)];
      frame.interpreter.collector.spend((length + 1) * (pattern.length + 1));
      if (operator.startsWith("#") ? matches(head) : matches(tail)) return operator.startsWith("#") ? tail : head;
    }
    return text;
  };
}

/** The value of `${…}`. Every substitution in it is walked, even one that the shell would skip. */
function expandParameter(part: ParameterExpansionPart, state: State, frame: Frame): ShellValue {
  const piecesOf = (word: Word): WordPiece[] => piecesOfWord(word, { state, frame, quoting: "bare", splits: false });
  const { parameter, index, prefix, operation } = part;
  const follow = (node: SyntaxNode): ShellValue => {
    followSubstitutions(node, state, frame);
    return UNKNOWN_VALUE;
  };
  if (index) follow(index);
  const value = prefix ? UNKNOWN_VALUE : valueOf(parameter, state, index?.text);
  if (!operation) return value;
  if (operation.type === "Remove") {
    const remove = remover(operation, patternOf(piecesOf(operation.operand)), frame);
    return value.map((element) => mapArgument(element, remove));
  }
  if (operation.type !== "Default" || operation.operator.endsWith("+")) return follow(operation);

  const fallback = textOf(piecesOf(operation.operand));
  const isUnknown = value.length === 1 && value[0]?.text === UNKNOWN && !value[0].matches;
  if (isUnknown && fallback !== "" && !operation.operator.endsWith("?")) {
    return [{ text: UNKNOWN, matches: () => [UNKNOWN, fallback] }];
  }
  const fallsBack = operation.operator.startsWith(":") && value.every(({ text }) => text === "");
  return fallsBack ? [{ text: operation.operator === ":?" ? UNKNOWN : fallback }] : value;
}

/** The context in which a part of a word is expanded. */
export interface ExpansionContext {
  readonly state: State;
  readonly frame: Frame;
  readonly quoting: Quoting;
  /** False in an assignment, which keeps its value whole. */
  readonly splits: boolean;
}

function splitFields(text: string, { state, frame }: ExpansionContext): string[] {
  const chosen = state.variables.get("IFS")?.[0]?.text;
  if (chosen === undefined || !isKnown(chosen)) return text.split(/[ \t\n]+/);
  frame.interpreter.collector.spend(chosen.length);
  return text.split(new RegExp(`[${chosen.replace(/[\\\]^-]/g, "\\$&")}]+`));
}

function piecesOfValue(value: ShellValue, context: ExpansionContext): WordPiece[] {
  const { frame, quoting, splits } = context;
  const isUnquoted = quoting === "bare";
  const pieces = value.flatMap(({ text, matches, files }): WordPiece[] => {
    frame.interpreter.collector.spend(text.length + 1);
    if (matches) return [{ text: UNKNOWN, isUnquoted: false, choices: matches }];
    if (files && !isUnquoted) return [{ text, isUnquoted, files }];
    return (isUnquoted && splits ? splitFields(text, context) : [text]).map((field) => ({ text: field, isUnquoted }));
  });
  const between = splits ? FIELD_BREAK : { text: " ", isUnquoted };
  return pieces.flatMap((piece, at) => (at === 0 ? [piece] : [between, piece]));
}

function withoutFinalNewlines(output: Argument): Argument {
  let end = output.text.length;
  while (output.text[end - 1] === "\n") end -= 1;
  return { ...output, text: output.text.slice(0, end) };
}

export function piecesOfParts(parts: readonly WordPart[], context: ExpansionContext): WordPiece[] {
  return parts.flatMap((part) => piecesOfPart(part, context));
}

/** Braces and the brackets of a glob have parts of their own only where they hold quotes or expansions. */
function piecesOfGroup(
  part: Extract<WordPart, { type: "Glob" | "ExtendedGlob" | "BraceExpansion" }>,
  context: ExpansionContext,
): WordPiece[] {
  const [first, last] = [part.parts?.[0], part.parts?.at(-1)];
  if (!part.parts || !first || !last) return literalPieces(part.text, part.pos, context.quoting);
  return [
    ...literalPieces(part.text.slice(0, first.pos - part.pos), part.pos, context.quoting),
    ...piecesOfParts(part.parts, context),
    ...literalPieces(part.text.slice(last.end - part.pos), last.end, context.quoting),
  ];
}

function piecesOfPart(part: WordPart, context: ExpansionContext): WordPiece[] {
  const { state, frame } = context;
  switch (part.type) {
    case "Literal":
      return literalPieces(part.text, part.pos, context.quoting);
    case "SingleQuoted":
      return literalPieces(part.value, part.pos + 1, "single");
    case "AnsiCQuoted":
      // The shell's strings end at a NUL.
      return [{ text: part.value.split("\0", 1)[0] ?? "", isUnquoted: false }];
    case "DoubleQuoted":
    case "LocaleString":
      if (part.parts.length === 0) return [{ text: "", isUnquoted: false }];
      return piecesOfParts(part.parts, { ...context, quoting: "double" });
    case "Glob":
    case "ExtendedGlob":
    case "BraceExpansion":
      return piecesOfGroup(part, context);
    case "SimpleExpansion":
      return piecesOfValue(valueOf(part.text.slice(1), state), context);
    case "ParameterExpansion":
      return piecesOfValue(expandParameter(part, state, frame), context);
    case "CommandExpansion":
      return piecesOfValue([withoutFinalNewlines(substitute(part, state, frame))], context);
    case "ProcessSubstitution":
    case "ArithmeticExpansion":
      followSubstitutions(part, state, frame);
      return [{ text: UNKNOWN, isUnquoted: false }];
  }
}

export function piecesOfWord(word: Word, context: ExpansionContext): WordPiece[] {
  context.frame.interpreter.collector.spend(word.text.length >> 1);
  return word.parts ? piecesOfParts(word.parts, context) : literalPieces(word.text, word.pos, "bare");
}
