// How to send one prompt to a host's model, with no person and no tools.
import { isRecord } from "../base/collections.ts";
import { parseJson } from "../base/text.ts";

/** How one run of a host's program ended. */
export interface ProgramOutput {
  /** Undefined if a signal ended the program. */
  readonly exitCode?: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** `detail` is the host's own error message. */
export type HeadlessResult =
  | { readonly kind: "answer"; readonly text: string }
  | { readonly kind: "signed_out" | "failed"; readonly detail: string }
  | { readonly kind: "unreadable" };

/** A character that starts a mention, which a host replaces with the content of a file. */
export type Sigil = "@" | "$";

export interface Headless {
  readonly npmPackage: string;
  /** How a person signs in, as an imperative clause. */
  readonly signIn: string;
  /** The sigils that the host acts on in a prompt. */
  readonly sigils: readonly Sigil[];
  /** Added to the user's environment. */
  readonly env?: Readonly<Record<string, string>>;
  /** Written into the scratch folder before the run, by relative path. */
  readonly files?: Readonly<Record<string, string>>;
  /** The arguments of preliminary runs, which print the user's setup and call no model. */
  readonly queries?: readonly (readonly string[])[];
  /** The arguments of the main run, given what `queries` printed. Undefined if that output is unreadable. */
  args(reports: readonly string[]): string[] | undefined;
  resultOf(output: ProgramOutput): HeadlessResult;
}

/** The lines of a text that are JSON objects. */
export function jsonLinesIn(text: string): Record<string, unknown>[] {
  return text.split("\n").map(parseJson).filter(isRecord);
}

/** The result of a run whose output holds neither an answer nor an error in the host's format. */
export function withoutAnswer({ exitCode, stdout, stderr }: ProgramOutput): HeadlessResult {
  return exitCode === 0 ? { kind: "unreadable" } : { kind: "failed", detail: stderr.trim() || stdout };
}
