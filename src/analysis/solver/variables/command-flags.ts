// Flags are added one at a time, and each try is read back through the program table, so that synonyms, clusters
// and values count here just as they do in a decision.
import { viewOf } from "../../../patterns/command-view.ts";
import type { Fuel } from "../logic/fuel.ts";
import { representatives } from "../texts/find-text.ts";
import { ANY_TEXT, regexSet, type TextSet } from "../texts/text-set.ts";
import { type FlagSet, type FlagTest, passesCommand } from "./command-test.ts";

export const PARSE_COST = 10;

const FLAG_NAMES: TextSet = { ...regexSet("-[^=]+"), suggestions: ["--other"] };

/** A command that the solver is building. */
export interface PartialCommand {
  readonly program: string;
  /** The program's own options, which stand before a subcommand. */
  readonly front: readonly string[];
  readonly operands: readonly string[];
  /** The flags that have to stand right before an operand, by its place. */
  readonly leads: ReadonlyMap<number, string>;
  readonly back: readonly string[];
  readonly endsOptions: boolean;
}

export function argvOf({ program, front, operands, leads, back, endsOptions }: PartialCommand): string[] {
  const words = operands.map((operand, position) => [leads.get(position) ?? [], operand].flat());
  if (!endsOptions) return [program, ...front, ...words.flat(), ...back];
  const last = words.length > 1 ? words.splice(-1) : [];
  return [program, ...front, ...words.flat(), ...back, "--", ...last.flat()];
}

/** What the table knows of a flag that follows these words. */
function lookUp(before: readonly string[], name: string): { takesWord: boolean; isKnown: boolean } {
  const flag = viewOf([...before, name, "x"]).flags.find(({ index }) => index === before.length);
  const takesWord = flag?.valueIndex !== undefined;
  return { takesWord, isKnown: takesWord || (flag?.spellings.length ?? 0) > 1 };
}

function withFlag(draft: PartialCommand, name: string, value: string | undefined): PartialCommand | undefined {
  if (name === "--") return { ...draft, endsOptions: true };
  const [atBack, atFront] = [lookUp([draft.program, ...draft.operands], name), lookUp([draft.program], name)];
  const side = atFront.isKnown && !atBack.isKnown ? "front" : "back";
  const { takesWord } = side === "front" ? atFront : atBack;
  if (takesWord && value === undefined) return undefined;
  const words = value === undefined ? [name] : takesWord ? [name, value] : [`${name}=${value}`];
  return { ...draft, [side]: [...draft[side], ...words] };
}

function* valuesFor(wanted: FlagTest, others: readonly FlagSet[], fuel: Fuel): Generator<string | undefined> {
  if (!wanted.within?.value) yield undefined;
  const sets = others.flatMap(({ value }) => value ?? []);
  yield* representatives([wanted.within?.value ?? ANY_TEXT], sets, fuel);
}

/** The draft with a flag that passes `wanted` and none of `forbidden`, or undefined if there is no such flag. */
export function addFlag(
  draft: PartialCommand,
  wanted: FlagTest,
  forbidden: readonly FlagTest[],
  fuel: Fuel,
): PartialCommand | undefined {
  const fits = (each: PartialCommand): boolean => {
    fuel.spend(PARSE_COST + forbidden.length);
    const view = viewOf(argvOf(each));
    return passesCommand(view, wanted) && !forbidden.some((test) => passesCommand(view, test));
  };
  if (fits(draft)) return draft;
  const others = [
    ...wanted.unless,
    ...forbidden.flatMap(({ within, unless }) => [...(within ? [within] : []), ...unless]),
  ];
  const own = wanted.within ? [wanted.within.name] : [];
  const names = representatives(
    [...own, FLAG_NAMES],
    others.map(({ name }) => name),
    fuel,
  );
  for (const name of names) {
    for (const value of valuesFor(wanted, others, fuel)) {
      fuel.spend(PARSE_COST);
      const longer = withFlag(draft, name, value);
      if (longer && fits(longer)) return longer;
    }
  }
  return undefined;
}
