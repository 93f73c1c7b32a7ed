import type { Invocation } from "./invocation.ts";
import type { Access } from "./rule.ts";

export interface CapabilityUse {
  readonly name: string;
  readonly input: Readonly<Record<string, unknown>>;
}

export interface CommandEffect {
  readonly kind: "command";
  readonly invocation: Invocation;
  /** Absolute. After a `cd` to an unknown place it is the last folder that was known. */
  readonly cwd: string;
  /** The commands that run this one, such as `sudo …` or `uv run …`. Each is an effect too. */
  readonly wrappers: readonly Invocation[];
  /** Those besides `shell.run`, which every command carries: one for each URL, package or branch. */
  readonly capabilities: readonly CapabilityUse[];
  /** If the script succeeds, this command ran and succeeded: true of both in `a && b`, and not of `a` in `a | b`. */
  readonly decidesExit: boolean;
}

export interface PathEffect {
  readonly kind: "path";
  readonly access: Access;
  /** Absolute and normalised, with no link resolved. */
  readonly path: string;
  /** All that lies below it goes too, as when a folder is deleted or moved. */
  readonly recursive: boolean;
}

export interface CapabilityEffect extends CapabilityUse {
  readonly kind: "capability";
}

/** Something would run that cannot be known without running it. */
export interface UnresolvedEffect {
  readonly kind: "unresolved";
  /** A clause for the explanation: "the program `$CMD` is known only when it runs". */
  readonly cause: string;
}

export type Effect = CommandEffect | PathEffect | CapabilityEffect | UnresolvedEffect;

/** Replaces one word of a command with any number of words. */
export interface WordEdit {
  readonly index: number;
  readonly words: readonly string[];
}

export interface CommandEdit {
  readonly command: CommandEffect;
  readonly edits: readonly WordEdit[];
}
