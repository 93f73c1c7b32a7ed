/** Stands for text that is known only once the script runs. No real argument can hold it. */
export const UNKNOWN = "\0";

export interface Flag {
  /** As it was typed, and then its synonyms: `["-f", "--force"]`. */
  readonly spellings: readonly string[];
  readonly value?: string;
  /** Its place in argv. The flags of a cluster share one. */
  readonly index: number;
  /** The place of its value, where that is a word of its own. */
  readonly valueIndex?: number;
  /** It is there only if its word is a cluster, which the program table cannot tell. */
  readonly uncertain: boolean;
  /** Nobody typed it: the word at `index` means the same, as `+main` does for `git push --force`. */
  readonly implied?: boolean;
}

export interface Operand {
  /** As it was typed, and then the other names of a subcommand: `["i", "install"]`. */
  readonly spellings: readonly string[];
  readonly index: number;
  /** It may instead be the value of the flag before it, which the program table cannot tell. */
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
