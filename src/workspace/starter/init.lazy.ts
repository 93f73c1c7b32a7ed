import fs from "node:fs";
import path from "node:path";
import type { FileChange } from "../../base/file-change.ts";
import type { ProjectFiles } from "../../base/project-files.ts";
import { homeFolder } from "../../io/locations.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { POLICY_DOCUMENT, POLICY_FILE } from "../../ir/files.ts";
import type { Host } from "../../ir/settings.ts";
import type { Outcome } from "../outcome.ts";
import { syncProject, type SyncSettings } from "../sync-project.ts";
import { hostsSeenIn, starterPolicy } from "./starter.ts";

/** A POLICY.md would displace the settings of a policy.yaml that stands alone. */
export function hasPolicy(root: string): boolean {
  const files = projectFilesAt(root);
  const hasSettings = /^(?!schema_version|rules|dismissed|layers)\w+:/m.test(files.read(POLICY_DOCUMENT)?.text ?? "");
  return files.has(POLICY_FILE) || (hasSettings && !/^settings_from:/m.test(files.read(POLICY_DOCUMENT)?.text ?? ""));
}

/** Those that the project has files for, or that have a folder in this user's home. */
export function hostsFound(root: string): Host[] {
  return hostsSeenIn(projectFilesAt(root), (host) => fs.existsSync(path.join(homeFolder(), `.${host}`)));
}

/** Writes a starter POLICY.md unless there is a policy, and compiles. */
export function initProject(
  root: string,
  hooks: readonly Host[],
  progress: Pick<SyncSettings, "onPhase">,
): Promise<Outcome> {
  const edit = (files: ProjectFiles): FileChange[] =>
    hasPolicy(root) ? [] : [{ path: POLICY_FILE, before: undefined, after: starterPolicy(files, hooks) }];
  return syncProject(root, { ...progress, edit, writesCandidates: true });
}
