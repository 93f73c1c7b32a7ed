import type { Flag, Invocation } from "../../../ir/invocation.ts";
import type { TextSet } from "../texts/text-set.ts";

export interface FlagSet {
  readonly name: TextSet;
  /** Where it is absent, the flag may have any value or none. */
  readonly value?: TextSet;
}

/** Tests for a flag that is in `within`, and in none of `unless`. */
export interface FlagTest {
  readonly kind: "flag";
  readonly within?: FlagSet;
  readonly unless: readonly FlagSet[];
  /** Whether a letter counts that is a flag only if its word is a cluster. */
  readonly uncertainToo: boolean;
}

export interface OperandTest {
  readonly kind: "operand";
  readonly position: number;
  readonly set: TextSet;
  /** The other names of the subcommand that it names. */
  readonly aliases: readonly string[];
}

/** Tests for a flag right before an operand, which may therefore be the flag's value. */
export interface LeadTest {
  readonly kind: "lead";
  readonly position: number;
  readonly name: TextSet;
}

export type CommandTest = { readonly kind: "program"; readonly set: TextSet } | OperandTest | FlagTest | LeadTest;

export function isSpeltIn(set: TextSet, { spellings }: Pick<Flag, "spellings">): boolean {
  return spellings.some((spelling) => set.has(spelling));
}

function isFlagIn({ name, value }: FlagSet, flag: Flag): boolean {
  return isSpeltIn(name, flag) && (!value || (flag.value !== undefined && value.has(flag.value)));
}

export function passesCommand({ program, operands, flags }: Invocation, test: CommandTest): boolean {
  if (test.kind === "program") return test.set.has(program);
  if (test.kind === "flag") {
    const { within, unless, uncertainToo } = test;
    const counts = (flag: Flag): boolean => (uncertainToo || !flag.uncertain) && (!within || isFlagIn(within, flag));
    return flags.some((flag) => counts(flag) && !unless.some((set) => isFlagIn(set, flag)));
  }
  const operand = operands[test.position];
  if (!operand) return false;
  if (test.kind === "operand") return isSpeltIn(test.set, operand);
  return flags.some((flag) => flag.index === operand.index - 1 && isSpeltIn(test.name, flag));
}
