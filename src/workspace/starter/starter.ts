import type { ProjectFiles } from "../../base/project-files.ts";
import { HOST_NAMES, type HostName } from "../../ir/settings.ts";
import { targetsFor } from "../setup/used-hosts.ts";
import render from "./policy.hbs";

/** Package managers, by their lock files. */
const PACKAGE_MANAGERS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun" };
const OTHER_LOCK_FILES = ["package-lock.json", "Cargo.lock", "go.sum", "uv.lock", "poetry.lock", "Gemfile.lock"];
const TEST_COMMANDS = { "Cargo.toml": "cargo test", "go.mod": "go test", "pytest.ini": "pytest" };

/** A first POLICY.md, fitted to the tools that the repository shows. */
export function starterPolicy(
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
