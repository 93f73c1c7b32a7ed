import { conflict } from "../diagnostics/catalogue/analysis.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { showRequest } from "../engine/show-request.ts";
import type { Conflict } from "../ir/decision.ts";
import type { Policy } from "../ir/policy.ts";
import type { Request } from "../ir/request.ts";
import { findConflicts } from "./conflicts.ts";

export interface Analysis {
  readonly conflicts: readonly Conflict[];
  readonly ambiguous: readonly { readonly rules: readonly string[]; readonly witness: Request }[];
  /** Every finding, the conflicts included. They are the only errors. */
  readonly diagnostics: readonly Diagnostic[];
}

export function analyse(policy: Policy, _hasPath: (projectPath: string) => boolean): Analysis {
  const conflicts = findConflicts(policy);
  const diagnostics = conflicts.map(({ rules, detail, witness }) =>
    conflict(
      { detail, witness: showRequest(witness) },
      ...policy.rules.filter(({ id }) => rules.includes(id)).map(({ span }) => span),
    ),
  );
  return { conflicts, ambiguous: [], diagnostics };
}
