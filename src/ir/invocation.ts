/** Stands for text that is known only once the script runs. No real argument can hold it. */
export const UNKNOWN = "\0";

export interface Flag {
  /** As it was typed, and then its synonyms: `["-f", "--force"]`. */
  readonly spellings: readonly string[];
  readonly value?: string;
  /** The flag's index in argv. The flags of a cluster such as `-rf` share one. */
  readonly index: number;
  /** The index of the flag's value, where that is a separate word. */
  readonly valueIndex?: number;
  /** The flag exists only if its word is a cluster, and the program table cannot tell whether it is. */
  readonly uncertain: boolean;
  /** The flag was not typed, but the word at `index` means the same, as `+main` means `git push --force`. */
  readonly implied?: boolean;
  /** It is a switch that its value turns off, as in `--dry-run=false`. */
  readonly isOff?: boolean;
}

/** The flags, less each that turns a switch off and the earlier ones that it overrides. */
export function flagsInEffect(flags: readonly Flag[]): readonly Flag[] {
  if (!flags.some(({ isOff }) => isOff)) return flags;
  const off = new Set<string>();
  const kept = flags.toReversed().filter(({ spellings, isOff }) => {
    for (const spelling of isOff ? spellings : []) off.add(spelling);
    return !spellings.some((spelling) => off.has(spelling));
  });
  return kept.toReversed();
}

export interface Operand {
  /** As it was typed, and then the other names of a subcommand: `["i", "install"]`. */
  readonly spellings: readonly string[];
  readonly index: number;
  /** The word may instead be the value of the flag before it, and the program table cannot tell. */
  readonly uncertain: boolean;
}

/** A command as its program would read it. */
export interface Invocation {
  readonly argv: readonly string[];
  /** The base name of the first word. */
  readonly program: string;
  readonly flags: readonly Flag[];
  readonly operands: readonly Operand[];
}
