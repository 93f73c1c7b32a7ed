// Inside a script file, a branch that the script's arguments rule out is skipped: `./dev.sh test` does not publish.
// The typed script is short and its own author's, so all of its branches count.
import type { Case, CaseItem, SyntaxNode, Word } from "unbash";
import { nameMatcher } from "../../programs/name-pattern.ts";
import { isKnown } from "../../programs/path-effects.ts";
import { patternOf } from "../glob.ts";
import { textOf, type WordPiece } from "../pieces.ts";
import type { Frame } from "./frame.ts";
import type { State } from "./state.ts";
import { piecesOfWord } from "./word-parts.ts";

/** A `while` loop is followed for only two iterations, so what is known in it may not hold in later ones. */
function knownPieces(word: Word, state: State, frame: Frame): WordPiece[] | undefined {
  if (!frame.interpreter.collector.origin || frame.isInLoop || /[(`]/.test(word.text)) return undefined;
  const pieces = piecesOfWord(word, { state, frame, quoting: "bare", splits: false });
  return isKnown(textOf(pieces)) ? pieces : undefined;
}

function matches(word: Word, pattern: Word, isGlob: boolean, state: State, frame: Frame): boolean | undefined {
  const [left, right] = [knownPieces(word, state, frame), knownPieces(pattern, state, frame)];
  return left && right && (isGlob ? nameMatcher(patternOf(right))(textOf(left)) : textOf(left) === textOf(right));
}

/** The result of a test that compares two known strings. Undefined for any other node. */
export function truthOf(node: SyntaxNode | undefined, state: State, frame: Frame): boolean | undefined {
  if (node?.type === "CompoundList")
    return node.commands.length === 1 ? truthOf(node.commands[0]?.command, state, frame) : undefined;
  const compare = (left: Word, operator: string, right: Word): boolean | undefined => {
    const isMatch = /^[=!]?=$/.test(operator)
      ? matches(left, right, node?.type === "TestCommand", state, frame)
      : undefined;
    return isMatch === undefined ? undefined : isMatch !== (operator === "!=");
  };
  if (node?.type === "TestCommand" && node.expression.type === "TestBinary") {
    return compare(node.expression.left, node.expression.operator, node.expression.right);
  }
  if (node?.type !== "Command" || !["[", "test"].includes(node.name?.text ?? "")) return undefined;
  const [left, operator, right, closing] = node.args.filter((word) => word.type === "Word");
  return left && operator && right && (closing?.text ?? "]") === "]" ? compare(left, operator.text, right) : undefined;
}

/** The items of a `case` that may run, and whether one of them certainly does. */
export function possibleItems(
  { word, items }: Case,
  state: State,
  frame: Frame,
): { items: CaseItem[]; isExhaustive: boolean } {
  const fallsThrough = items.some(({ terminator }) => terminator !== undefined && terminator !== ";;");
  const possible: CaseItem[] = [];
  let isExhaustive = false;
  for (const item of items) {
    const truths = item.pattern.map((pattern) =>
      fallsThrough ? undefined : matches(word, pattern, true, state, frame),
    );
    if (truths.some((truth) => truth !== false)) possible.push(item);
    isExhaustive ||= truths.includes(true) || item.pattern.some(({ text }) => text === "*");
    if (truths.includes(true)) break;
  }
  return { items: possible, isExhaustive };
}
