// The shell's expansions, in its order: braces, `~`, parameters and substitutions, splitting, and globs.

import type { HereDoc, Word, WordPart } from "unbash";
import { once } from "../base/once.ts";
import type { Quoting } from "../ir/effect.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import { isKnown } from "../programs/places.ts";
import type { Argument } from "../programs/program.ts";
import { expandBraces } from "./braces.ts";
import { type Frame, substitute } from "./frame.ts";
import { expandGlob, hasWildcard } from "./glob.ts";
import { expandParameter, valueOf } from "./parameters.ts";
import { substitutionsIn } from "./parse.ts";
import { BREAK, locatorOfPieces, type Piece, textOf, writtenPieces } from "./pieces.ts";
import type { State, Value } from "./state.ts";

/** Where a part of a word stands. */
interface Context {
  readonly state: State;
  readonly frame: Frame;
  readonly quoting: Quoting;
  /** False in an assignment, which keeps its value whole. */
  readonly splits: boolean;
}

/** A `~` at the start of a word, or after the `=` of one that looks like an assignment. */
const TILDE = /^(\w+=)?~([^/]*)/;

function splitFields(text: string, { state, frame }: Context): string[] {
  const chosen = state.variables.get("IFS")?.[0]?.text;
  if (chosen === undefined || !isKnown(chosen)) return text.split(/[ \t\n]+/);
  frame.run.findings.spend(chosen.length);
  return text.split(new RegExp(`[${chosen.replace(/[\\\]^-]/g, "\\$&")}]+`));
}

function piecesOfValue(value: Value, context: Context): Piece[] {
  const { frame, quoting, splits } = context;
  const active = quoting === "bare";
  const pieces = value.flatMap(({ text, matches }): Piece[] => {
    frame.run.findings.spend(text.length + 1);
    if (matches) return [{ text: UNKNOWN, active: false, choices: matches }];
    return (active && splits ? splitFields(text, context) : [text]).map((field) => ({ text: field, active }));
  });
  const between = splits ? BREAK : { text: " ", active };
  return pieces.flatMap((piece, at) => (at === 0 ? [piece] : [between, piece]));
}

function withoutFinalNewlines(output: Argument): Argument {
  let end = output.text.length;
  while (output.text[end - 1] === "\n") end -= 1;
  return { ...output, text: output.text.slice(0, end) };
}

function piecesOfParts(parts: readonly WordPart[], context: Context): Piece[] {
  return parts.flatMap((part) => piecesOfPart(part, context));
}

/** Braces and the brackets of a glob have parts of their own only where they hold quotes or expansions. */
function piecesOfGroup(
  part: Extract<WordPart, { type: "Glob" | "ExtendedGlob" | "BraceExpansion" }>,
  context: Context,
): Piece[] {
  const [first, last] = [part.parts?.[0], part.parts?.at(-1)];
  if (!part.parts || !first || !last) return writtenPieces(part.text, part.pos, context.quoting);
  return [
    ...writtenPieces(part.text.slice(0, first.pos - part.pos), part.pos, context.quoting),
    ...piecesOfParts(part.parts, context),
    ...writtenPieces(part.text.slice(last.end - part.pos), last.end, context.quoting),
  ];
}

function piecesOfPart(part: WordPart, context: Context): Piece[] {
  const { state, frame } = context;
  switch (part.type) {
    case "Literal":
      return writtenPieces(part.text, part.pos, context.quoting);
    case "SingleQuoted":
      return writtenPieces(part.value, part.pos + 1, "single");
    case "AnsiCQuoted":
      // The shell's strings end at a NUL.
      return [{ text: part.value.split("\0", 1)[0] ?? "", active: false }];
    case "DoubleQuoted":
    case "LocaleString":
      if (part.parts.length === 0) return [{ text: "", active: false }];
      return piecesOfParts(part.parts, { ...context, quoting: "double" });
    case "Glob":
    case "ExtendedGlob":
    case "BraceExpansion":
      return piecesOfGroup(part, context);
    case "SimpleExpansion":
      return piecesOfValue(valueOf(part.text.slice(1), state), context);
    case "ParameterExpansion": {
      const operandOf = (word: Word): Piece[] => piecesOfWord(word, { state, frame, quoting: "bare", splits: false });
      return piecesOfValue(expandParameter(part, state, frame, operandOf), context);
    }
    case "CommandExpansion":
      return piecesOfValue([withoutFinalNewlines(substitute(part, state, frame))], context);
    case "ProcessSubstitution":
    case "ArithmeticExpansion":
      for (const node of substitutionsIn(part)) substitute(node, state, frame);
      return [{ text: UNKNOWN, active: false }];
  }
}

function piecesOfWord(word: Word, context: Context): Piece[] {
  return word.parts ? piecesOfParts(word.parts, context) : writtenPieces(word.text, word.pos, "bare");
}

function withHome(pieces: readonly Piece[], state: State): readonly Piece[] {
  const [first, ...rest] = pieces;
  const [prefix, name = "", user] = (first?.active && TILDE.exec(first.text)) || [];
  if (!first || prefix === undefined || (prefix === first.text && rest.length > 0)) return pieces;
  const variable = user === "" ? "HOME" : user === "+" ? "PWD" : user === "-" ? "OLDPWD" : "";
  const home = { text: name + (valueOf(variable, state)[0]?.text ?? ""), active: false };
  return [home, { text: first.text.slice(prefix.length), active: true }, ...rest];
}

function fieldsOf(pieces: readonly Piece[]): Piece[][] {
  const fields: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece === BREAK) fields.push([]);
    else if (piece.text !== "" || !piece.active) fields.at(-1)?.push(piece);
  }
  return fields.filter((field) => field.length > 0);
}

/** Where a word has two different lists of choices, only the first is followed. */
function argumentOf(pieces: readonly Piece[], { state, frame, splits }: Context): Argument {
  const text = textOf(pieces);
  frame.run.findings.spend(text.length + pieces.length);
  const word = { text, locate: locatorOfPieces(pieces, frame.locate) };
  const choices = pieces.find((piece) => piece.choices)?.choices;
  const matchesOf = (row: readonly Piece[]): string[] =>
    splits ? expandGlob(row, state.cwd, frame.run) : [textOf(row)];
  if (!choices)
    return splits && isKnown(text) && hasWildcard(pieces) ? { ...word, matches: once(() => matchesOf(pieces)) } : word;

  const chosen = (choice: string): Piece[] => {
    frame.run.findings.spend(text.length + choice.length);
    return pieces.map((piece) => (piece.choices === choices ? { text: choice, active: false } : piece));
  };
  return { ...word, matches: once(() => choices().map(chosen).flatMap(matchesOf)) };
}

/** The arguments that a word of a command becomes. */
export function expandWord(word: Word, state: State, frame: Frame): Argument[] {
  const [part, another] = word.parts ?? [];
  if (part?.type === "ProcessSubstitution" && !another)
    return [{ text: UNKNOWN, content: substitute(part, state, frame) }];

  const context: Context = { state, frame, quoting: "bare", splits: true };
  const pieces = piecesOfWord(word, context);
  const hasBraces = word.parts?.some(({ type }) => type === "BraceExpansion");
  const fields = (hasBraces ? expandBraces(pieces, frame.run.findings) : [pieces])
    .flatMap(fieldsOf)
    .map((field) => argumentOf(hasBraces || word.text.includes("~") ? withHome(field, state) : field, context));
  const [only] = fields;
  return only && fields.length === 1 ? [{ ...only, place: () => frame.locate(word.pos, word.end) }] : fields;
}

/** The value of an assignment or a here-string, which is neither split nor globbed. */
export function expandWhole(word: Word, state: State, frame: Frame): Argument {
  const context: Context = { state, frame, quoting: "bare", splits: false };
  return argumentOf(withHome(piecesOfWord(word, context), state), context);
}

/** `<<-` drops the tabs at the start of each line. */
function withoutIndents(piece: Piece, startsBody: boolean): Piece[] {
  const { text, written } = piece;
  if (!written || !text.includes("\t")) return [piece];
  let end = written.start;
  return text.split(/(?<=\n)/).map((line, at) => {
    const kept = at > 0 || startsBody ? line.replace(/^\t+/, "") : line;
    end += line.length;
    return { ...piece, text: kept, written: { ...written, start: end - kept.length, end } };
  });
}

export function expandHereDocument({ body, delimiter, operator }: HereDoc, state: State, frame: Frame): Argument {
  const quoting = delimiter?.quoted ? "quoted-here-document" : "here-document";
  const context: Context = { state, frame, quoting, splits: false };
  const pieces = body.parts ? piecesOfParts(body.parts, context) : writtenPieces(body.text, body.pos, quoting);
  return argumentOf(
    operator === "<<-" ? pieces.flatMap((piece, at) => withoutIndents(piece, at === 0)) : pieces,
    context,
  );
}
