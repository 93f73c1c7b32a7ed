// Expands the parsed parts of a word into pieces.

import type { Word, WordPart } from "unbash";
import type { Quoting } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { isKnown } from "../../programs/path-effects.ts";
import type { Argument } from "../../programs/program.ts";
import { followSubstitutions, type Frame, substitute } from "./frame.ts";
import { expandParameter, valueOf } from "./parameters.ts";
import { FIELD_BREAK, type WordPiece, literalPieces } from "../pieces.ts";
import type { State, ShellValue } from "./state.ts";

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
  const pieces = value.flatMap(({ text, matches }): WordPiece[] => {
    frame.interpreter.collector.spend(text.length + 1);
    if (matches) return [{ text: UNKNOWN, isUnquoted: false, choices: matches }];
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
    case "ParameterExpansion": {
      const operandOf = (word: Word): WordPiece[] =>
        piecesOfWord(word, { state, frame, quoting: "bare", splits: false });
      return piecesOfValue(expandParameter(part, state, frame, operandOf), context);
    }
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
