// The shell's expansions, in its order: braces, `~`, parameters and substitutions, splitting, and globs.
import type { HereDoc, Word } from "unbash";
import { once } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import type { ScriptSpan } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { Argument } from "../../programs/program.ts";
import { type EffectCollector, LimitExceeded } from "../effect-collector.ts";
import { expandGlob, isGlob } from "../glob.ts";
import { FIELD_BREAK, literalPieces, locatorOfPieces, textOf, underQuoting, type WordPiece } from "../pieces.ts";
import { braceWords } from "./brace-words.lazy.ts";
import { type Frame, substitute } from "./frame.ts";
import type { State } from "./state.ts";
import { type ExpansionContext, piecesOfParts, piecesOfWord, valueOf } from "./word-parts.ts";

/** A quoted or expanded piece appears in the template as its index, between two of these marks. */
const MARK = "\uffff";
const NUMBER_RANGE = /\{(-?\d{1,20})\.\.(-?\d{1,20})(?:\.\.-?\d{1,20})?\}/g;
const MAX_RANGE_LENGTH = 100;

// `brace-expansion` silently truncates its result at limits of its own. A template within these never reaches them.
const MAX_TEMPLATE_LENGTH = 2000;
const MAX_GROUPS = 32;

const STEPS_PER_NUMBER = 16;

/**
 * A piece that stands for every number of a range. The numbers are listed only if a program uses the word as a path.
 */
function numbersOf(range: string, count: number, collector: EffectCollector): WordPiece {
  const choices = once(() => {
    collector.spend(count * STEPS_PER_NUMBER);
    return braceWords(range, count);
  });
  return { text: UNKNOWN, isUnquoted: false, choices };
}

/** Performs brace expansion. */
function expandBraces(given: readonly WordPiece[], collector: EffectCollector): WordPiece[][] {
  const pieces = [...given];
  const isOpen = ({ isUnquoted, source, text }: WordPiece): boolean =>
    isUnquoted && source !== undefined && !text.includes(MARK);
  // A long range becomes three words: its two ends, and one that stands for all its numbers.
  const shortened = (range: string, first: string, last: string): string => {
    const count = Math.abs(Number(last) - Number(first)) + 1;
    if (count <= MAX_RANGE_LENGTH) return range;
    return `{${first},${MARK}${pieces.push(numbersOf(range, count, collector)) - 1}${MARK},${last}}`;
  };
  const template = given
    .map((piece, index) => (isOpen(piece) ? piece.text : `${MARK}${index}${MARK}`))
    .join("")
    .replace(NUMBER_RANGE, shortened);
  const isModest = template.length <= MAX_TEMPLATE_LENGTH && template.split("{").length <= MAX_GROUPS;
  const words = isModest ? braceWords(template, LIMITS.globAlternatives + 1) : undefined;
  if (!words || words.length > LIMITS.globAlternatives) {
    throw new LimitExceeded("the braces of one word expand to more than can be followed");
  }
  collector.spend(words.length * template.length);
  return words.map((word) =>
    word.split(MARK).flatMap((text, at) => (at % 2 === 0 ? { text, isUnquoted: true } : (pieces[Number(text)] ?? []))),
  );
}

const STEPS_PER_FIELD = 24;
/** A `~` at the start of a word, or after the `=` of one that looks like an assignment. */
const TILDE = /^(\w+=)?~([^/]*)/;

/** What `~user` stands for. */
function folderOf(user: string, state: State): string {
  const textOfVariable = (name: string): string => valueOf(name, state)[0]?.text ?? "";
  if (user === "+" || user === "-") return textOfVariable(user === "+" ? "PWD" : "OLDPWD");
  if (user === "" || textOfVariable("HOME").endsWith(`/${user}`)) return textOfVariable("HOME");
  if (user === "root") return "/root";
  const homes = /^(?:\/[A-Z]:)?\/Users\//.exec(textOfVariable("HOME"))?.[0] ?? "/home/";
  return /^[a-z_][\w.-]*$/i.test(user) ? homes + user : UNKNOWN;
}

function withHome(pieces: readonly WordPiece[], state: State): readonly WordPiece[] {
  const [first, ...rest] = pieces;
  const [prefix, name = "", user = ""] = (first?.isUnquoted && TILDE.exec(first.text)) || [];
  if (!first || prefix === undefined || (prefix === first.text && rest.length > 0)) return pieces;
  const home = { text: name + folderOf(user, state), isUnquoted: false };
  return [home, { text: first.text.slice(prefix.length), isUnquoted: true }, ...rest];
}

function fieldsOf(pieces: readonly WordPiece[]): WordPiece[][] {
  const fields: WordPiece[][] = [[]];
  for (const piece of pieces) {
    if (piece === FIELD_BREAK) fields.push([]);
    else if (piece.text !== "" || !piece.isUnquoted) fields.at(-1)?.push(piece);
  }
  return fields.filter((field) => field.length > 0);
}

function matcherOf(pieces: readonly WordPiece[], context: ExpansionContext): Argument["matches"] {
  const { state, frame, splits } = context;
  const choices = pieces.find((piece) => piece.choices)?.choices;
  if (!choices)
    return splits && isGlob(pieces) ? once(() => expandGlob(pieces, state.cwd, frame.interpreter)) : undefined;

  const chosen = (choice: string): WordPiece[] => {
    const row = pieces.map((piece) => (piece.choices === choices ? { text: choice, isUnquoted: false } : piece));
    frame.interpreter.collector.spend(row.length + textOf(row).length);
    return row;
  };
  return once(() =>
    choices()
      .map(chosen)
      .flatMap((row) => matcherOf(row, context)?.() ?? textOf(row)),
  );
}

function argumentOf(pieces: readonly WordPiece[], context: ExpansionContext, where?: Partial<Argument>): Argument {
  const { interpreter, locate } = context.frame;
  const text = textOf(pieces);
  interpreter.collector.spend(STEPS_PER_FIELD + text.length + pieces.length);
  const files = text === UNKNOWN ? pieces.find((piece) => piece.files)?.files : undefined;
  return { text, ...where, locate: locatorOfPieces(pieces, locate), matches: matcherOf(pieces, context), files };
}

/** The fast path for a word with no quotes, escapes or expansions. */
function plainArgument({ text, pos, end }: Word, { locate }: Frame): Argument {
  return {
    text,
    span: () => locate(pos, end),
    locate: (from, to) => underQuoting("bare", locate(pos + from, pos + to)),
  };
}

/** The arguments that a word of a command becomes. */
export function expandWord(word: Word, state: State, frame: Frame): Argument[] {
  const { parts, text } = word;
  if (!parts && !text.includes("\\") && !text.includes("~")) return [plainArgument(word, frame)];
  if (parts?.length === 1 && parts[0]?.type === "ProcessSubstitution") {
    return [{ text: UNKNOWN, content: substitute(parts[0], state, frame) }];
  }

  const context: ExpansionContext = { state, frame, quoting: "bare", splits: true };
  const pieces = piecesOfWord(word, context);
  const hasBraces = parts?.some(({ type }) => type === "BraceExpansion");
  const fields = (hasBraces ? expandBraces(pieces, frame.interpreter.collector) : [pieces]).flatMap(fieldsOf);
  const { locate } = frame;
  const wholeWord = (): ScriptSpan | undefined => locate(word.pos, word.end);
  const where = fields.length === 1 ? { span: wholeWord } : { wholeWord };
  return fields.map((field) => argumentOf(text.includes("~") ? withHome(field, state) : field, context, where));
}

/** The value of an assignment or a here-string, which is neither split nor globbed. */
export function expandWhole(word: Word, state: State, frame: Frame): Argument {
  const context: ExpansionContext = { state, frame, quoting: "bare", splits: false };
  return argumentOf(withHome(piecesOfWord(word, context), state), context);
}

/** `<<-` drops the tabs at the start of each line. */
function withoutIndents(piece: WordPiece, startsBody: boolean): WordPiece[] {
  const { text, source } = piece;
  if (!source || !text.includes("\t")) return [piece];
  let end = source.start;
  return text.split(/(?<=\n)/).map((line, at) => {
    const kept = at > 0 || startsBody ? line.replace(/^\t+/, "") : line;
    end += line.length;
    return { ...piece, text: kept, source: { ...source, start: end - kept.length, end } };
  });
}

export function expandHereDocument({ body, delimiter, operator }: HereDoc, state: State, frame: Frame): Argument {
  const quoting = delimiter?.quoted ? "quoted-here-document" : "here-document";
  const context: ExpansionContext = { state, frame, quoting, splits: false };
  const pieces = body.parts ? piecesOfParts(body.parts, context) : literalPieces(body.text, body.pos, quoting);
  return argumentOf(
    operator === "<<-" ? pieces.flatMap((piece, at) => withoutIndents(piece, at === 0)) : pieces,
    context,
  );
}
