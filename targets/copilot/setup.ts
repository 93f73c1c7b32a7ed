import {
  type HookProblem,
  type HostSetup,
  jsonText,
  jsonValue,
  settingsOf,
  trustUnknown,
  untrusted,
  type UserMachine,
} from "../../src/backend/host-setup.ts";
import { textsIn } from "../../src/backend/native/foreign-rules.ts";
import { pathWithin, resolvePath } from "../../src/base/paths.ts";

const TRUST_STEP = "Start Copilot CLI here, and trust the folder. VS Code has its own workspace trust.";

const IN_SUBFOLDER: HookProblem = {
  code: "not_at_root",
  message: "Copilot CLI reads hooks only at the repository's root, and this project is below it",
  remedy: "Run `policy init --hook copilot` at the root. Its hook also applies this project's policy.",
  blocking: true,
};

function checkMachine({ roots: [root = ""], isInSubfolder, home, env, read }: UserMachine): HookProblem[] {
  if (isInSubfolder) return [IN_SUBFOLDER];
  if ([env.COPILOT_ALLOW_ALL, env.GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS].includes("true")) return [];
  const file = `${env.COPILOT_HOME || `${home}/.copilot`}/config.json`;
  const config = read(file);
  if (config === undefined) return [trustUnknown(file, TRUST_STEP)];
  const covers = (folder: string): boolean =>
    pathWithin(resolvePath("/", folder), resolvePath("/", root)) !== undefined;
  if (textsIn(jsonValue(config, "trustedFolders")).some(covers)) return [];
  return [untrusted("Copilot CLI does not trust this folder, and skips its hooks", TRUST_STEP)];
}

export const setup: HostSetup = {
  checkMachine,
  managed: {
    folders: {
      linux: "/etc/github-copilot",
      macos: "/etc/github-copilot",
      windows: "C:\\ProgramData\\GitHub\\Copilot",
    },
    files: ({ hooks }) => [{ path: "policy.d/policy.json", text: jsonText(settingsOf(hooks)) }],
  },
};
