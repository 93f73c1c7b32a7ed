import { maxBy, unique } from "../../../base/collections.ts";
import { type Fuel, Undecided } from "../logic/fuel.ts";
import { shortestText } from "./automata.lazy.ts";
import { canAgree, oneOf, type TextSet } from "./text-set.ts";

const FILLERS = ["x", "y", "x/x", "x.txt"];
/** A longer witness is unreadable, and slow to check against a large regular expression. */
const MAX_WITNESS_LENGTH = 200;

/** Texts made of the sets' own pieces: `src/**` and `*.ts` give `src/x.ts`. */
function sketched(sets: readonly TextSet[]): string[] {
  const sketches = sets.flatMap(({ sketch }) => (sketch && sketch.length > 1 ? [sketch] : []));
  const longest = (pieces: readonly string[]): string => maxBy(pieces, ({ length }) => length) ?? "";
  const head = longest(sketches.map((sketch) => sketch[0] ?? ""));
  const tail = longest(sketches.map((sketch) => sketch.at(-1) ?? ""));
  const middles = unique(sketches.flatMap((sketch) => sketch.slice(1, -1)));
  const inOrder = middles.toSorted((a, b) => Number(b.endsWith("/")) - Number(a.endsWith("/")));
  const needed = inOrder.filter((piece) => !head.includes(piece) && !tail.includes(piece));
  const starts = unique([needed, inOrder].map((pieces) => head + pieces.join("")));
  const merged = starts.flatMap((start) => {
    const isWholeWord = /[^\s/._:=-]$/.test(start);
    return (isWholeWord ? ["", ...FILLERS] : [...FILLERS, ""]).map((filler) => start + filler + tail);
  });
  const own = sketches.map((sketch) => sketch.join("x"));
  return [...merged, ...own, ...merged.map((text) => `x/${text}`), ...own.map((text) => `x/${text}`)];
}

function isPlainlyWithin(inner: TextSet, outer: TextSet): boolean {
  if (inner.regex === outer.regex && inner.isSearch === outer.isSearch) return true;
  const projection = outer.settledBy;
  return (
    projection !== undefined &&
    (inner.projections?.[projection] ?? "").startsWith(outer.projections?.[projection] ?? "")
  );
}

function isPlainlyEmpty(inside: readonly TextSet[], outside: readonly TextSet[]): boolean {
  return inside.some(
    (set) =>
      inside.some((other) => !canAgree(set.projections ?? {}, other.projections ?? {})) ||
      outside.some((other) => isPlainlyWithin(set, other)),
  );
}

/** A short, natural text that is in each set of `inside` and in none of `outside`, or undefined if there is none. */
export function findText(inside: readonly TextSet[], outside: readonly TextSet[], fuel: Fuel): string | undefined {
  const fits = (text: string): boolean => {
    fuel.spend(inside.length + outside.length);
    return inside.every((set) => set.has(text)) && !outside.some((set) => set.has(text));
  };
  const members = inside.find((set) => set.members)?.members;
  if (members) return members.find(fits);
  if (isPlainlyEmpty(inside, outside)) return undefined;
  const natural = [...inside, ...outside].flatMap(({ suggestions = [] }) => suggestions).find(fits);
  const guessed = natural ?? sketched(inside).find(fits);
  if (guessed !== undefined) return guessed;

  const { text, isEmpty, cost } = shortestText(inside, outside, fuel.left);
  fuel.spend(cost);
  if (isEmpty) return undefined;
  if (text === undefined || text.length > MAX_WITNESS_LENGTH || !fits(text)) throw new Undecided();
  return text;
}

/** One text from `within` for each combination of membership in `sets` that can occur. */
export function* representatives(within: readonly TextSet[], sets: readonly TextSet[], fuel: Fuel): Generator<string> {
  const members = unique([...within, ...sets].flatMap((set) => set.members ?? []));
  const listed = members.filter((text) => within.every((set) => set.has(text)));
  function* split(inside: TextSet[], outside: TextSet[], [next, ...rest]: readonly TextSet[]): Generator<string> {
    const text = findText(inside, outside, fuel);
    if (text === undefined) return;
    if (!next) return yield text;
    yield* split(inside, [...outside, next], rest);
    yield* split([...inside, next], outside, rest);
  }
  const endless = sets.filter((set) => !set.members);
  yield* split([...within], [oneOf(members)], endless);
  yield* listed;
}
