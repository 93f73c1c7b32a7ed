import { baseName, folderName } from "../base/paths.ts";
import type { ProjectFiles, SavedFile } from "../base/project-files.ts";
import { ignoredSetting } from "../diagnostics/catalogue/declarations.ts";
import { type Checked, type Diagnostic, failed } from "../diagnostics/diagnostic.ts";
import { whyUnreadable } from "../diagnostics/unreadable.ts";
import { PACKS_LOCK, POLICY_DOCUMENT, POLICY_FILE, TEAM_FILE } from "../ir/files.ts";
import { folderLayer, PROJECT } from "../ir/layer.ts";
import { discover, type InstructionPath, type PolicyPath } from "./discovery.ts";
import { type Declarations, type RuleEntry, together } from "./layers/declarations.ts";
import { NOTHING_STORED, readDocument, type Stored } from "./layers/document.ts";
import { readPolicyFile } from "./layers/policy-file.ts";
import { presetDeclarations } from "./layers/presets.ts";
import { readTeamFile } from "./layers/team-file.ts";
import { readPins, verifyPack } from "./packs.ts";
import { unbindingPatterns } from "./unbinding-patterns.ts";

export interface ProjectSources {
  /** What the policy files declare today, with the rules that live in policy.yaml. */
  readonly declared: Declarations;
  readonly stored: Stored;
  readonly instructions: readonly InstructionPath[];
  /** The files named POLICY.md that belong to someone else. */
  readonly foreign: readonly string[];
}

/** Whether policy.yaml is the rule's only source: it was adopted, or written there by hand. */
export function livesInDocument({ source }: RuleEntry): boolean {
  return source.origin === "compiled" || source.file === undefined;
}

/** Names layers. A second pack of one name is named by its folder, since in one layer it could outrank the first. */
function layerNamer(): (policy: PolicyPath, name?: string) => string {
  const taken = new Set<string>();
  return ({ path, role }, name) => {
    const folder = folderName(path);
    if (role === "folder") return folderLayer(folder);
    const wanted = `${role}/${name !== undefined && /^[\w@./-]+$/.test(name) ? name : baseName(folder)}`;
    const layer = taken.has(wanted) ? `${role}/./${folder}` : wanted;
    taken.add(layer);
    return layer;
  };
}

export function readProject(files: ProjectFiles): Checked<ProjectSources> {
  const diagnostics: (readonly Diagnostic[])[] = [];
  const read = <T>(path: string, parse: (file: SavedFile) => Checked<T>): T | undefined => {
    const file = files.read(path);
    const result = file && (file.error ? failed(whyUnreadable(file)) : parse(file));
    diagnostics.push(result?.diagnostics ?? []);
    return result?.value;
  };

  const stored = read(POLICY_DOCUMENT, readDocument) ?? NOTHING_STORED;
  const handWritten = stored.layers.filter(({ layer }) => layer.name === PROJECT && layer.file === undefined);
  const root = read(POLICY_FILE, (file) => readPolicyFile(file, () => PROJECT));
  for (const { layer, spanOf } of root ? handWritten : []) {
    const lost = Object.keys(layer.settings).filter((key) => !(key in (root?.layers[0]?.layer.settings ?? {})));
    diagnostics.push(lost.map((key) => ignoredSetting({ key, countsIn: POLICY_FILE }, spanOf([key], "key"))));
  }
  const project = root ?? { layers: handWritten, rules: [], tests: [] };

  const pins = read(PACKS_LOCK, readPins) ?? [];
  diagnostics.push(pins.flatMap((pin) => verifyPack(pin, files)));

  const discovered = discover(files, project.layers[0], pins);
  const nameLayer = layerNamer();
  const nested = discovered.value.policies.map((policy) =>
    read(policy.path, (file) => readPolicyFile(file, (name) => nameLayer(policy, name))),
  );
  const presets = project.layers.map(presetDeclarations);
  const kept = { layers: [], rules: stored.rules.filter(livesInDocument), tests: [] };
  const sources = together([project, ...nested, read(TEAM_FILE, readTeamFile)].filter((each) => each !== undefined));
  const { instructions, foreign } = discovered.value;
  return {
    value: { declared: together([sources, ...presets, kept]), stored, instructions, foreign },
    diagnostics: [...diagnostics.flat(), ...discovered.diagnostics, ...unbindingPatterns(sources, files)],
  };
}
