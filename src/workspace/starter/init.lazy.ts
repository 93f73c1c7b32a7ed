import fs from "node:fs";
import path from "node:path";
import { HOST_INFO } from "../../../targets/host-info.ts";
import { objectsTo } from "../../analysis/candidates.ts";
import { withLineEndsOf } from "../../backend/edits.ts";
import { changeOf, type FileChange, type ProjectFiles, readableFile } from "../../base/project-files.ts";
import { hasErrors } from "../../diagnostics/diagnostic.ts";
import { isForeignPolicy } from "../../frontend/layers/policy-file.ts";
import { readProject } from "../../frontend/read-project.ts";
import { homeFolder } from "../../io/locations.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { POLICY_DOCUMENT, POLICY_FILE } from "../../ir/files.ts";
import { HOST_NAMES, type HostName, mergeSettings } from "../../ir/settings.ts";
import { readPolicy } from "../../read-policy.ts";
import type { CompileReport } from "../compile-report.ts";
import { addToPolicy, settingsFile } from "../setup/add-to-policy.ts";
import { hostsUsedBy, targetsFor } from "../setup/used-hosts.ts";
import { type Progress, syncProject } from "../sync-project.ts";
import render from "./policy.hbs";

/** Package managers, by their lock files. */
const PACKAGE_MANAGERS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun" };
const OTHER_LOCK_FILES = ["package-lock.json", "Cargo.lock", "go.sum", "uv.lock", "poetry.lock", "Gemfile.lock"];
const TEST_COMMANDS = { "Cargo.toml": "cargo test", "go.mod": "go test", "pytest.ini": "pytest" };

/** A first POLICY.md, fitted to the tools that the repository shows. */
function starterPolicy(
  files: ProjectFiles,
  hooks: readonly HostName[],
  isBanned: (command: string) => boolean,
): string {
  const byFile = (table: Readonly<Record<string, string>>): string | undefined =>
    Object.entries(table).find(([file]) => files.has(file))?.[1];
  const packageManager = byFile(PACKAGE_MANAGERS);
  // `npm init` writes a test script that only fails.
  const hasTestScript = /"test"\s*:\s*"(?!echo)/.test(files.read("package.json")?.text ?? "");
  const testCommand = hasTestScript ? `${packageManager ?? "npm"} test` : byFile(TEST_COMMANDS);
  const lockFiles = [...Object.keys(PACKAGE_MANAGERS), ...OTHER_LOCK_FILES].filter((file) => files.has(file));
  const allowedTestCommand = testCommand !== undefined && isBanned(testCommand) ? undefined : testCommand;
  return render({
    targets: targetsFor(files, hooks).join(", "),
    hooks: hooks.join(", "),
    allHosts: HOST_NAMES.join(", "),
    packageManager,
    lockFiles,
    testCommand: allowedTestCommand,
    hasRules: lockFiles.length > 0 || allowedTestCommand !== undefined,
  });
}

export function hasPolicy(root: string): boolean {
  return settingsFile(projectFilesAt(root)) !== undefined;
}

/** Whether POLICY.md may be something else, such as a privacy policy: it has no frontmatter and was never compiled. */
export function hasUnclaimedPolicyFile(root: string): boolean {
  const files = projectFilesAt(root);
  const file = readableFile(files, POLICY_FILE);
  return !!file && !files.has(POLICY_DOCUMENT) && isForeignPolicy(file) && !/^\s*---/.test(file.text);
}

/** Whether a sentence of the project's instructions forbids a command, so that the starter must not require it. */
function bannedBySentences(files: ProjectFiles): (command: string) => boolean {
  return (shell) =>
    readPolicy(files).value.prose.found.some(({ rule }) => rule.kind === "command" && objectsTo(rule, { shell }));
}

/** The hosts that the project has files for. If it has none, those that have a folder in this user's home. */
export function hostsFound(root: string): HostName[] {
  const used = hostsUsedBy(projectFilesAt(root));
  const installed = HOST_INFO.filter(({ userFolder }) => fs.existsSync(path.join(homeFolder(), userFolder)));
  return used.length > 0 ? used : installed.map(({ name }) => name);
}

/** Adds the hosts to the `hooks` setting. If the sources have an error, changes nothing: the compilation reports it. */
function addHooks(files: ProjectFiles, hooks: readonly HostName[]): FileChange[] {
  if (hooks.length === 0) return [];
  const { value, diagnostics } = readProject(files);
  const wired = mergeSettings(value.declared.layers.map(({ layer }) => layer)).hooks;
  const added = hooks.filter((host) => !wired.includes(host));
  return added.length === 0 || hasErrors(diagnostics) ? [] : [addToPolicy(files, "hooks", added)];
}

/**
 * Writes a starter POLICY.md, or adds `hooks` to the policy that is there, and compiles. If POLICY.md is
 * another kind of document, its text is kept below the starter.
 */
export function initProject(root: string, hooks: readonly HostName[], progress: Progress): Promise<CompileReport> {
  const edit = (files: ProjectFiles): FileChange[] => {
    const existing = files.read(POLICY_FILE);
    if (existing?.error) return [];
    if (hasPolicy(root) && !hasUnclaimedPolicyFile(root)) return addHooks(files, hooks);
    const starter = withLineEndsOf(
      existing,
      starterPolicy(files, hooks, bannedBySentences(files)) + (existing ? "\n" : ""),
    );
    return [changeOf(POLICY_FILE, existing, starter + (existing?.saved.replace(/^\uFEFF/, "") ?? ""))];
  };
  return syncProject(root, { ...progress, edit, writesCandidates: true });
}
