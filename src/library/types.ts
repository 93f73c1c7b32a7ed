import type { Severity } from "../diagnostics/diagnostic.ts";
import type { Conflict } from "../ir/decision.ts";
import type { RuleSpec } from "../ir/rule-spec.ts";

/** A loaded policy. It is a snapshot: load it again to see a change. */
export interface Policy {
  /** The absolute path of its policy.yaml. */
  readonly document: string;
  /** The rules in force, of every layer, in the form in which policy.yaml has them. */
  readonly rules: readonly RuleSpec[];
  /** While there are any, every decision is an `error`. */
  readonly conflicts: readonly Conflict[];
}

export interface DecideOptions {
  /** Waives objections, as AGENTKIT_POLICY_BYPASS does for the command. The library never reads that variable. */
  readonly bypass?: boolean;
}

export interface CompileOptions {
  /** The instruction files to take candidates from, relative to the project. */
  readonly sources?: readonly string[];
  /** Generates only these targets, and leaves the others as they are. */
  readonly targets?: readonly string[];
  /** A folder for the outputs, in place of the project. */
  readonly out?: string;
  /** Writes nothing, and reports what would change. */
  readonly check?: boolean;
}

export interface Diagnostic {
  /** Stable from one release to the next. */
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly hint?: string;
}

/** The fields have the names and meanings of `policy compile --json`. */
export interface CompileResult {
  /** False after an error, when nothing was written. With `check`, false also where anything is out of date. */
  readonly ok: boolean;
  readonly files: readonly {
    readonly path: string;
    readonly status: "created" | "updated" | "removed" | "unchanged";
  }[];
  readonly diagnostics: readonly Diagnostic[];
  readonly conflicts: readonly Conflict[];
  readonly candidates_found: readonly { readonly id: string; readonly rule: RuleSpec; readonly quote: string }[];
  readonly doubtful: readonly {
    readonly id: string;
    readonly rule: RuleSpec;
    readonly quote: string;
    readonly reason?: string;
  }[];
  readonly unrecognized: readonly { readonly file: string; readonly line: number; readonly text: string }[];
}
