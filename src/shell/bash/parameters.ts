import type { ParameterExpansionPart, ParameterRemoveOperation, SyntaxNode, Word } from "unbash";
import { UNKNOWN } from "../../ir/invocation.ts";
import { nameMatcher } from "../../programs/name-pattern.ts";
import { isKnown, mapArgument } from "../../programs/path-effects.ts";
import { LimitExceeded } from "../effect-collector.ts";
import { patternOf } from "../glob.ts";
import { textOf, type WordPiece } from "../pieces.ts";
import { followSubstitutions, type Frame } from "./frame.ts";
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

/** What `$name` or `${name[index]}` stands for. */
export function valueOf(name: string, state: State, index = "0"): ShellValue {
  if (name === "@" || name === "*") return elementOf(state.parameters, name);
  if (/^[1-9]\d*$/.test(name)) return elementOf(state.parameters, String(Number(name) - 1));
  const folder = name === "PWD" ? state.cwd : name === "OLDPWD" ? state.previous : undefined;
  return folder?.known ? [{ text: folder.path }] : elementOf(state.variables.get(name), index);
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
export function expandParameter(
  part: ParameterExpansionPart,
  state: State,
  frame: Frame,
  piecesOf: (word: Word) => WordPiece[],
): ShellValue {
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
