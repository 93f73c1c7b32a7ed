// What the report takes from `list`, `doctor` and `validate`. The controls do not import the compiler, so the command
// hands it in.
import { messageOf } from "../../base/errors.ts";
import type { ReportedDiagnostic } from "../../diagnostics/render/json.ts";
import type { RuleKind } from "../../ir/rule.ts";
import type { BudgetSettings } from "../budget/caps.ts";

export interface RuleInput {
  readonly id: string;
  readonly layer: string;
  readonly kind: RuleKind;
  readonly action: string;
  readonly summary: string;
  readonly reason: string;
  readonly source: string;
  readonly stale_reason: string;
  readonly waived: boolean;
  /** By the name of each target. */
  readonly enforcement: Readonly<Record<string, { readonly level: string; readonly reason: string }>>;
}

export interface ListingInput {
  readonly name: string | undefined;
  readonly settings: BudgetSettings;
  readonly rules: readonly RuleInput[];
  readonly targets: readonly { readonly name: string; readonly caveat: string }[];
}

export interface ProblemInput {
  readonly code: string;
  readonly message: string;
  readonly remedy: string;
  readonly blocking: boolean;
}

export interface HostInput {
  readonly host: string;
  readonly title: string;
  readonly wired: boolean;
  readonly enforcing: boolean;
  readonly problems: readonly ProblemInput[];
}

export interface DiagnosisInput {
  readonly problems: readonly ProblemInput[];
  readonly hosts: readonly HostInput[];
}

/** The data of one section, or why it could not be read. An error in one section leaves the others whole. */
export type Fallible<T> =
  { readonly value: T; readonly error: undefined } | { readonly value: undefined; readonly error: string };

export async function fallible<T>(read: () => T | Promise<T>): Promise<Fallible<T>> {
  try {
    return { value: await read(), error: undefined };
  } catch (error) {
    return { value: undefined, error: messageOf(error) };
  }
}

export interface ReportInput {
  /** The policy in force, which may be older than the sources. */
  readonly policy: Fallible<ListingInput>;
  readonly diagnosis: Fallible<DiagnosisInput>;
  readonly findings: Fallible<readonly ReportedDiagnostic[]>;
}
