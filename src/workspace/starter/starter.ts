import type { ProjectFiles } from "../../base/project-files.ts";
import { type HostName, HOSTS } from "../../ir/settings.ts";
import render from "./policy.hbs";

/** Package managers, by their lock files. */
const PACKAGE_MANAGERS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun" };
const OTHER_LOCK_FILES = ["package-lock.json", "Cargo.lock", "go.sum", "uv.lock", "poetry.lock", "Gemfile.lock"];
const TEST_COMMANDS = { "Cargo.toml": "cargo test", "go.mod": "go test", "pytest.ini": "pytest" };

const SIGNS_OF_HOST: Readonly<Record<HostName, readonly string[]>> = {
  codex: [".codex"],
  claude: [".claude", "CLAUDE.md"],
  gemini: [".gemini", "GEMINI.md"],
};

export function hostsSeenIn(files: ProjectFiles, isInstalled: (host: HostName) => boolean): HostName[] {
  return HOSTS.filter((host) => SIGNS_OF_HOST[host].some((path) => files.has(path)) || isInstalled(host));
}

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
  return render({
    hooks: hooks.join(", "),
    packageManager,
    lockFiles: [...Object.keys(PACKAGE_MANAGERS), ...OTHER_LOCK_FILES].filter((file) => files.has(file)),
    testCommand: testCommand !== undefined && isBanned(testCommand) ? undefined : testCommand,
  });
}
