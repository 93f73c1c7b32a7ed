// `policy check` on a diff.
import path from "node:path";
import { withErrorPrefix } from "../../base/errors.ts";
import { folderName, joinPath, withFolders } from "../../base/paths.ts";
import { quoted } from "../../base/text.ts";
import type { PlacedDiagnostic } from "../../diagnostics/place.ts";
import { type ChangeReview, joinReviews, reviewChange, type Reviewed } from "../../engine/change-review.ts";
import type { LoadedPolicy } from "../../engine/loaded-policy.ts";
import { reviewWithin, seenFromRoot } from "../../engine/nested-review.ts";
import { bytesAt, mergeBaseWith } from "../../io/changed-paths.ts";
import type { Action } from "../../ir/action.ts";
import type { Decision } from "../../ir/decision.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import { hasDocument, openPolicy, openPolicyAt } from "../load/open-policy.ts";

/** The policy at the merge base. Its conflicts are ignored, because otherwise no change could fix them. */
function policyOfBase(root: string, ref: string): LoadedPolicy[] {
  const document = bytesAt(root, mergeBaseWith(root, ref), POLICY_DOCUMENT);
  if (!document) return [];
  return [{ ...withErrorPrefix(`at ${quoted(ref)}`, () => openPolicyAt(root, document)), conflicts: [] }];
}

function finding(rule: string, action: Action, message: string, file: string, line = 1): PlacedDiagnostic {
  const place = { line, column: 1 };
  const hint =
    action === "require_approval" ? `once a person has approved it, pass ${quoted(`--approved ${rule}`)}` : undefined;
  return {
    code: rule,
    severity: action === "warn" ? "warning" : "error",
    message,
    hint,
    labels: [{ file, start: place, end: place, excerpt: [] }],
  };
}

/** The file and line of a rule that has matched. A finding that has no file of its own is placed there. */
function placeOfRule({ matches }: Decision, rule: string): [file: string, line: number] {
  const source = matches.find((each) => each.rule === rule)?.source ?? "";
  const [, file = POLICY_DOCUMENT, line] = /^(.+?)(?::(\d+))?$/.exec(source) ?? [];
  return [file, Number(line ?? 1)];
}

function pendingChecks(decision: Decision): PlacedDiagnostic[] {
  return decision.required_checks.flatMap(({ check, rule, action, satisfied }) => {
    const message = `Rule ${quoted(rule)} requires ${quoted(check)} for this change.`;
    return satisfied || decision.outcome === "allow"
      ? []
      : finding(rule, action, message, ...placeOfRule(decision, rule));
  });
}

export interface CheckedChange {
  readonly decision: Decision;
  readonly findings: () => PlacedDiagnostic[];
}

type Review = Omit<ChangeReview, "policies">;

function reviewProject(
  root: string,
  policies: readonly LoadedPolicy[],
  base: string | undefined,
  review: Review,
): Reviewed[] {
  const all = [...policies, ...(base === undefined ? [] : policyOfBase(root, base))];
  return all.length > 0 ? [reviewChange({ ...review, policies: all })] : [];
}

/** The folders of the projects below `root` that hold a changed path, with those whose policy the change deletes. */
function nestedProjects(root: string, changed: readonly string[]): string[] {
  const paths = new Set(changed);
  return [...withFolders(changed.map(folderName))].filter(
    (folder) =>
      folder !== "" &&
      !folder.startsWith("/") &&
      !folder.startsWith("..") &&
      (paths.has(joinPath(folder, POLICY_DOCUMENT)) || hasDocument(path.join(root, folder))),
  );
}

/** Checks a diff. With `base`, the policy at the merge base applies too, so a change cannot remove its own rules. */
export function checkChange(
  root: string,
  policy: LoadedPolicy,
  base: string | undefined,
  review: Review,
): CheckedChange {
  const nested = nestedProjects(root, review.request.changed ?? []).flatMap((folder) => {
    const project = path.join(root, folder);
    const policies = hasDocument(project) ? [withErrorPrefix(`in ${quoted(folder)}`, () => openPolicy(project))] : [];
    return reviewProject(project, policies, base, reviewWithin(folder, review)).map((each) =>
      seenFromRoot(folder, each),
    );
  });
  const { decision, findings } = joinReviews([...reviewProject(root, [policy], base, review), ...nested]);
  return {
    decision,
    findings: () => [
      ...findings().map(({ rule, action, explanation, path: file, line }) =>
        file === undefined
          ? finding(rule, action, explanation, ...placeOfRule(decision, rule))
          : finding(rule, action, explanation, file, line),
      ),
      ...pendingChecks(decision),
    ],
  };
}
