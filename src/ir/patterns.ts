// Patterns in parsed form. Each keeps its `text`, which is what policy.yaml stores and what people are shown.

/** The literal pieces between wildcards: `["push"]` is a plain word, and `["mkfs.", ""]` is `mkfs.*`. */
export type Wildcard = readonly string[];

/** One word of a command, as its alternatives. */
export type WordPattern = readonly Wildcard[];

export interface FlagPattern {
  /** With its dashes. A cluster such as `-rf` is two flags where the program table knows that it is one. */
  readonly name: WordPattern;
  readonly value?: WordPattern;
  readonly absent: boolean;
  /** For a program outside the table: the flags that its name stands for, if it is a cluster. */
  readonly cluster?: readonly string[];
  /** For a program outside the table: the operand that follows it in the pattern, and may be its value. */
  readonly beforeOperand?: number;
}

export interface CommandPattern {
  readonly text: string;
  readonly program: WordPattern;
  readonly operands: readonly WordPattern[];
  readonly flags: readonly FlagPattern[];
  /** Ends in `$`: the command has no other operand and no other flag. */
  readonly closed: boolean;
}

/** One alternative of a glob, with its braces expanded. */
export interface GlobPath {
  /** `**` alone stands for any number of segments, none included. In any other, `*` and `?` are wildcards. */
  readonly segments: readonly string[];
  /** Ends in a plain name, which may be a folder's, and so also covers all that lies below it. */
  readonly mayBeFolder: boolean;
}

export type GlobBase = "project" | "home" | "root";

/** The segments start at `base`: a folder layer's folder, and the `**` of a pattern at any depth, are part of them. */
export interface Glob {
  readonly text: string;
  readonly base: GlobBase;
  readonly paths: readonly GlobPath[];
}

export interface CapabilityPattern {
  readonly text: string;
  readonly name: Wildcard;
}

/** Something that may not be written: literal text, an RE2 expression, or a module to import. */
export interface TextPattern {
  readonly kind: "text" | "regex" | "import";
  readonly text: string;
  /** Every match holds one of these, in lower case. Text that holds none needs no lexer and no RE2. */
  readonly hints: readonly string[];
}
