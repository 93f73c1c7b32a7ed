import { HOST_INFO } from "../../../targets/host-info.ts";
import { startOf } from "../../diagnostics/diagnostic.ts";
import { OUR_FOLDER, PACKS_FOLDER, POLICY_FILE, TEAM_FILE } from "../../ir/files.ts";
import { BUILTIN, localId } from "../../ir/layer.ts";
import { EMAIL_RULE } from "../../ir/policy.ts";
import type { RuleSpec } from "../../ir/rule-spec.ts";
import type { RuleEntry } from "./declarations.ts";

// The program table defines which commands have these capabilities.
const RULES: readonly RuleSpec[] = [
  {
    id: "rm-root",
    capability: "system.delete_root",
    inside_scripts: true,
    action: "block",
    reason: "It would destroy the system or the home folder.",
  },
  {
    id: "mkfs",
    capability: "system.format_disk",
    inside_scripts: true,
    action: "block",
    reason: "It would erase a disk.",
  },
  {
    id: "overwrite-disk",
    capability: "system.overwrite_disk",
    inside_scripts: true,
    action: "block",
    reason: "It would overwrite a disk.",
  },
  {
    id: localId(EMAIL_RULE),
    capability: "email.send",
    action: "require_approval",
    reason: "Email cannot be taken back.",
  },
  {
    id: "policy-approve",
    capability: "policy.approve",
    action: "block",
    reason: "Only a person can approve a call. Ask the user to run it.",
  },
  { id: "policy-commands", capability: "policy.change", action: "require_approval", reason: "It changes the policy." },
];

const HOST_FILES = HOST_INFO.flatMap((host) => [...host.generatedFiles, ...host.settingsFiles]);

const POLICY_PATHS = [
  POLICY_FILE,
  TEAM_FILE,
  `${OUR_FOLDER}/`,
  `${PACKS_FOLDER}/`,
  ...HOST_FILES.map((path) => `//**/${path}`),
];

/** `morePaths` hold policy besides the usual paths. Each is spelt as a path pattern, but with its braces literal. */
export function builtinRules(morePaths: readonly string[]): RuleEntry[] {
  const paths = [...POLICY_PATHS, ...morePaths.map((path) => path.replace(/[{}]/g, "?"))];
  const ownFiles: RuleSpec = {
    id: "policy-files",
    paths,
    action: "require_approval",
    reason: "It is part of the policy.",
  };
  return [...RULES, ownFiles].map((spec) => ({
    spec,
    layer: BUILTIN,
    source: { origin: "builtin" },
    spanOf: () => startOf(BUILTIN),
  }));
}
