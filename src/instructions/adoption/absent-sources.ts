// An absent source is not treated as empty: a build may simply have left it out.
import { unique } from "../../base/collections.ts";
import type { ProjectFiles } from "../../base/project-files.ts";
import { sourceAbsent } from "../../diagnostics/catalogue/drift.ts";
import { type Checked, startOf } from "../../diagnostics/diagnostic.ts";
import type { Stored } from "../../frontend/layers/document.ts";
import type { PolicyDocument } from "../../ir/document.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import { isAdopted } from "./candidates.ts";
import type { Prose } from "./review.ts";

/** Reports each absent source of policy.yaml. With `prunes`, it removes the rules adopted from one instead. */
export function checkAbsentSources(
  document: PolicyDocument,
  { stored, prose, files }: { stored: Stored; prose: Prose; files: ProjectFiles },
  prunes: boolean,
): Checked<PolicyDocument> {
  // A rule is not an orphan if its sentence has moved to another file.
  const extractedSet = new Set(prose.found.map(({ rule }) => rule.source.proposal));
  const orphans = document.policy.rules
    .filter(isAdopted)
    .filter(({ source }) => !extractedSet.has(source.proposal ?? "") && !files.has(source.file));
  if (prunes) {
    const pruned = new Set<unknown>(orphans);
    const rules = document.policy.rules.filter((rule) => !pruned.has(rule));
    return { value: { ...document, policy: { ...document.policy, rules } }, diagnostics: [] };
  }

  const isRemovedOnPurpose = (path: string): boolean =>
    files.removes?.(path) || files.repository?.()?.tracks(path) === false;
  const declaring = stored.layers.flatMap(({ layer }) => layer.file ?? []);
  const named = unique([...declaring, ...orphans.map(({ source }) => source.file)]);
  const absent = named.filter((path) => !files.has(path) && !isRemovedOnPurpose(path));
  return { value: document, diagnostics: absent.map((file) => sourceAbsent({ file }, startOf(POLICY_DOCUMENT))) };
}
