import fs from "node:fs";
import path from "node:path";
import { HOST_INFO } from "../../../targets/host-info.ts";
import { objectsTo } from "../../analysis/candidates.ts";
import { withLineEndsOf } from "../../backend/edits.ts";
import { changeOf, type FileChange, type ProjectFiles } from "../../base/project-files.ts";
import { isForeignPolicy } from "../../frontend/layers/foreign-policy.ts";
import { readPolicy } from "../../read-policy.ts";
import { homeFolder } from "../../io/locations.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { POLICY_DOCUMENT, POLICY_FILE } from "../../ir/files.ts";
import type { HostName } from "../../ir/settings.ts";
import type { CompileReport } from "../compile-report.ts";
import { syncProject, type SyncSettings } from "../sync-project.ts";
import { starterPolicy } from "./starter.ts";

/** Whether the project has a policy: a POLICY.md, or a standalone policy.yaml whose settings one would override. */
export function hasPolicy(root: string): boolean {
  const files = projectFilesAt(root);
  const hasSettings = /^(?!schema_version|rules|dismissed|layers)\w+:/m.test(files.read(POLICY_DOCUMENT)?.text ?? "");
  return files.has(POLICY_FILE) || (hasSettings && !/^settings_from:/m.test(files.read(POLICY_DOCUMENT)?.text ?? ""));
}

/** Whether POLICY.md may be something else, such as a privacy policy: it has no frontmatter and was never compiled. */
export function hasUnclaimedPolicyFile(root: string): boolean {
  const files = projectFilesAt(root);
  const file = files.read(POLICY_FILE);
  return !!file && !file.error && !files.has(POLICY_DOCUMENT) && isForeignPolicy(file) && !/^\s*---/.test(file.text);
}

/** Whether a sentence of the project's instructions forbids a command, so that the starter must not require it. */
function bannedBySentences(files: ProjectFiles): (command: string) => boolean {
  return (shell) =>
    readPolicy(files).value.prose.found.some(({ rule }) => rule.kind === "command" && objectsTo(rule, { shell }));
}

/** Those that the project has files for, or that have a folder in this user's home. */
export function hostsFound(root: string): HostName[] {
  const files = projectFilesAt(root);
  return HOST_INFO.filter(
    ({ markers, userFolder }) =>
      markers.some((marker) => files.has(marker)) || fs.existsSync(path.join(homeFolder(), userFolder)),
  ).map(({ name }) => name);
}

/** Writes a starter POLICY.md unless there is a policy, and compiles. The text of an unclaimed one stays below it. */
export function initProject(
  root: string,
  hooks: readonly HostName[],
  progress: Pick<SyncSettings, "onPhase">,
): Promise<CompileReport> {
  const edit = (files: ProjectFiles): FileChange[] => {
    const present = files.read(POLICY_FILE);
    if (present?.error || (hasPolicy(root) && !hasUnclaimedPolicyFile(root))) return [];
    const starter = withLineEndsOf(
      present,
      starterPolicy(files, hooks, bannedBySentences(files)) + (present ? "\n" : ""),
    );
    return [changeOf(POLICY_FILE, present, starter + (present?.saved.replace(/^\uFEFF/, "") ?? ""))];
  };
  return syncProject(root, { ...progress, edit, writesCandidates: true });
}
