import { hasErrors } from "../diagnostics/diagnostic.ts";
import type { PlacedDiagnostic } from "../diagnostics/place.ts";
import { lowerPolicy } from "../frontend/lower-policy.ts";
import { readProject } from "../frontend/read-project.ts";
import { projectFilesAt } from "../io/project-files.ts";
import type { Policy } from "../ir/policy.ts";
import { placedIn } from "./compile-report.ts";

/** Reads the policy that `sync` would store now, without analysing it. `policy` is undefined after an error. */
export function readSources(root: string): { policy?: Policy; diagnostics: readonly PlacedDiagnostic[] } {
  const files = projectFilesAt(root);
  const project = readProject(files);
  const lowered = lowerPolicy(project.value.declared);
  const diagnostics = [...project.diagnostics, ...lowered.diagnostics];
  return {
    policy: hasErrors(diagnostics) ? undefined : lowered.value.policy,
    diagnostics: placedIn(files, diagnostics),
  };
}
