import { HOST_INFO } from "../../../targets/host-info.ts";
import { startOf } from "../../diagnostics/diagnostic.ts";
import { OUR_FOLDER, PACKS_FOLDER, POLICY_FILE, TEAM_FILE } from "../../ir/files.ts";
import { BUILTIN, localId, ORG } from "../../ir/layer.ts";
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

function entryOf(layer: string, spec: RuleSpec): RuleEntry {
  return { spec, layer, source: { origin: "builtin" }, spanOf: () => startOf(BUILTIN) };
}

/** Each path is spelt as a path pattern, but with its braces literal. */
function policyFilesRule(paths: readonly string[]): RuleSpec {
  return {
    id: "policy-files",
    paths: paths.map((path) => path.replace(/[{}]/g, "?")),
    action: "require_approval",
    reason: "It is part of the policy.",
  };
}

/** `morePaths` hold policy besides the usual paths. */
export function builtinRules(morePaths: readonly string[]): RuleEntry[] {
  return [...RULES, policyFilesRule([...POLICY_PATHS, ...morePaths])].map((spec) => entryOf(BUILTIN, spec));
}

/** Protects the absolute paths of the `org` policy from a layer below `org`, which no waiver or bypass lifts. */
export function orgFileRules(files: readonly string[]): RuleEntry[] {
  return files.length > 0 ? [entryOf(`${ORG}/${BUILTIN}`, policyFilesRule(files.map((file) => `/${file}`)))] : [];
}
