// Merges a project's layers into the one POLICY.md that becomes the `org` layer.
import { stringify } from "yaml";
import { findConflicts } from "../../analysis/conflicts.ts";
import { diffPolicies } from "../../analysis/diff/diff-policies.ts";
import { unique } from "../../base/collections.ts";
import { UserError } from "../../base/errors.ts";
import { sourceFile } from "../../base/source.ts";
import { joined, quoted } from "../../base/text.ts";
import { hasErrors } from "../../diagnostics/diagnostic.ts";
import { together } from "../../frontend/layers/declarations.ts";
import { readPolicyFile } from "../../frontend/layers/policy-file.ts";
import { presetDeclarations } from "../../frontend/layers/presets.ts";
import { lowerPolicy } from "../../frontend/lower-policy.ts";
import { POLICY_FILE } from "../../ir/files.ts";
import { folderOf, isLocalLayer, isShorthandLayer, presetLayer, PROJECT } from "../../ir/layer.ts";
import { activeRules, type Policy } from "../../ir/policy.ts";
import { specOf } from "../../ir/rule-spec.ts";
import { type LayerSettings, mergeSettings } from "../../ir/settings.ts";

export interface OrgPolicy {
  readonly text: string;
  /** The policy that `text` declares, as a project's layer, for the targets. */
  readonly policy: Policy;
  /** The ids of the rules that govern one folder of this repository, and so have no meaning elsewhere. */
  readonly skipped: readonly string[];
}

/** Undefined for an empty list or map, so that the key is left out. */
function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.values(value).some((each) => each !== undefined) ? value : undefined;
}

function settingsOf({ layers }: Policy): LayerSettings {
  const { bypass, unresolved, budget, prices } = mergeSettings(layers);
  const all = layers.map(({ settings }) => settings);
  return {
    name: layers.find(({ name }) => name === PROJECT)?.settings.name,
    check_commands: unlessEmpty(
      Object.fromEntries(all.toReversed().flatMap(({ check_commands = {} }) => Object.entries(check_commands))),
    ),
    blocked_commands: unlessEmpty(unique(all.flatMap(({ blocked_commands = [] }) => blocked_commands))),
    disabled_tools: unlessEmpty(unique(all.flatMap(({ disabled_tools = [] }) => disabled_tools))),
    ask_permission: all.some(({ ask_permission }) => ask_permission) || undefined,
    // Always stated, or a repository could lower it and hide a banned command in a script that cannot be read.
    unresolved: unresolved as LayerSettings["unresolved"],
    bypass: bypass ? undefined : false,
    budget: unlessEmpty(budget),
    prices: unlessEmpty(prices),
  };
}

/** Throws if one layer cannot mean what the several did, as where one's exception would reach another's ban. */
export function orgPolicyOf(project: Policy): OrgPolicy {
  const active = activeRules(project);
  const layers = project.layers.filter(({ name }) => folderOf(name) === "");
  const general = { layers, rules: active.filter(({ layer }) => folderOf(layer) === "") };
  // A preset stays a layer of its own, unless a waiver has removed some of its rules.
  const isActive = new Set(active);
  const presets = layers
    .flatMap(({ settings }) => settings.presets ?? [])
    .filter((name) => project.rules.every((rule) => rule.layer !== presetLayer(name) || isActive.has(rule)));
  const rules = general.rules
    .filter(
      ({ layer }) => !isLocalLayer(layer) && !isShorthandLayer(layer) && !presets.map(presetLayer).includes(layer),
    )
    .map((rule) => ({ ...specOf(rule), id: rule.id.replace(/[/:]/g, "-") }));
  const frontmatter = stringify(
    { ...settingsOf(general), presets: unlessEmpty(presets), rules },
    { lineWidth: 0, aliasDuplicateObjects: false },
  );
  const text = `---\n# Written by \`policy managed\`.\n${frontmatter}---\n`;

  const read = readPolicyFile(sourceFile(POLICY_FILE, text), () => PROJECT);
  const { value, diagnostics } = lowerPolicy(together([read.value, ...read.value.layers.map(presetDeclarations)]));
  const errors = [...read.diagnostics, ...diagnostics];
  if (hasErrors(errors)) throw new UserError("invalid_policy", `the layers cannot be merged: ${errors[0]?.message}`);
  const { loosened, undecided } = diffPolicies(general, value.policy);
  const lost = unique([
    ...loosened.flatMap(({ rule }) => rule ?? []),
    ...undecided.flatMap(({ rule, direction }) => (direction === "loosened" ? rule : [])),
    ...findConflicts(value.policy).flatMap((conflict) => conflict.rules),
  ]);
  if (lost.length > 0) {
    const message = `the \`org\` policy is one layer, in which ${joined(lost.map(quoted))} would not keep the same meaning`;
    throw new UserError(
      "layers_overlap",
      `${message}; remove the overlap with the other layers, or order the rules with \`priority\``,
    );
  }
  const guidance = layers.flatMap((layer) => layer.guidance ?? []).join("\n\n") || undefined;
  return {
    text,
    policy: { ...value.policy, layers: value.policy.layers.map((layer) => ({ ...layer, guidance })) },
    skipped: active.filter(({ layer }) => folderOf(layer) !== "").map(({ id }) => id),
  };
}
