import { listOf } from "../../base/collections.ts";
import type { PolicyTest } from "../../ir/document.ts";
import { isLocalLayer, isPackLayer, PROJECT } from "../../ir/layer.ts";
import type { Layer } from "../../ir/policy.ts";
import type { RuleSpec } from "../../ir/rule-spec.ts";
import type { RuleSource } from "../../ir/rule.ts";
import type { LayerSettings } from "../../ir/settings.ts";
import type { SpanOf } from "../data/located.ts";

/** A rule that has passed the schema, and whose patterns are yet to be parsed. Its id is the local one. */
export interface RuleEntry {
  readonly spec: RuleSpec;
  readonly layer: string;
  readonly source: RuleSource;
  readonly spanOf: SpanOf;
}

export interface LayerEntry {
  readonly layer: Layer;
  readonly spanOf: SpanOf;
}

/** What files declare, before it is lowered. */
export interface Declarations {
  readonly layers: readonly LayerEntry[];
  readonly rules: readonly RuleEntry[];
  readonly tests: readonly PolicyTest[];
}

export function together(all: readonly Declarations[]): Declarations {
  return {
    layers: all.flatMap(({ layers }) => layers),
    rules: all.flatMap(({ rules }) => rules),
    tests: all.flatMap(({ tests }) => tests),
  };
}

const ROOT_SETTINGS = [
  "mode",
  "presets",
  "targets",
  "hooks",
  "hooks_required",
  "sources",
  "exclude",
  "waive",
  "waive_secrets",
  "checkpoints",
] as const;

const LAYER_SETTINGS = [
  "name",
  "version",
  "description",
  "min_version",
  "check_commands",
  "bypass",
  "unresolved",
  "disabled_tools",
  "blocked_commands",
  "ask_permission",
  "budget",
  "prices",
] as const;
const LISTS: readonly string[] = [
  "disabled_tools",
  "blocked_commands",
  "presets",
  "targets",
  "hooks",
  "sources",
  "exclude",
];

export const SETTING_KEYS: readonly string[] = [...LAYER_SETTINGS, ...ROOT_SETTINGS];

/** The settings that a layer may have. */
export function settingKeysOf(layer: string): readonly string[] {
  if (layer === PROJECT) return SETTING_KEYS;
  if (isLocalLayer(layer)) return [...LAYER_SETTINGS, "presets"];
  return isPackLayer(layer) ? [...LAYER_SETTINGS, "hooks"] : LAYER_SETTINGS;
}

/** Extracts the settings from validated data, in canonical order, with single values wrapped in lists. */
export function settingsIn(data: Readonly<Record<string, unknown>>, layer: string): LayerSettings {
  const canonical = (key: string, value: unknown): unknown => {
    if (LISTS.includes(key)) return listOf(value);
    if (key === "check_commands")
      return Object.fromEntries(Object.entries(value as object).map(([name, each]) => [name, listOf(each)]));
    return key === "version" ? String(value) : value;
  };
  const keys = settingKeysOf(layer).filter((key) => data[key] !== undefined);
  return Object.fromEntries(keys.map((key) => [key, canonical(key, data[key])]));
}

const TOOLS = new Map([
  ["run_command", "shell.run"],
  ["install_tool", "package.install"],
  ["git", "git.*"],
]);

function specsOf({ disabled_tools = [], blocked_commands = [], ask_permission }: LayerSettings): RuleSpec[] {
  const specs: RuleSpec[] = [];
  if (disabled_tools.length > 0) {
    const capability = disabled_tools.map((tool) => TOOLS.get(tool) ?? tool);
    specs.push({ id: "disabled_tools", capability, action: "block", reason: "This tool is disabled." });
  }
  if (blocked_commands.length > 0) specs.push({ id: "blocked_commands", command: blocked_commands, action: "block" });
  if (ask_permission) specs.push({ id: "ask_permission", capability: [...TOOLS.values()], action: "require_approval" });
  return specs;
}

/** The rules that a layer's settings stand for. */
export function shorthandRules({ layer, spanOf }: LayerEntry): RuleEntry[] {
  return specsOf(layer.settings).map((spec) => ({
    spec,
    layer: layer.name,
    source: { origin: "declared", file: layer.file },
    spanOf: ([field, ...rest]) => (field === undefined ? spanOf([spec.id], "key") : spanOf([spec.id, ...rest])),
  }));
}
