import type { RuleSpec } from "../../ir/rule-spec.ts";
import type { LayerSettings } from "../../ir/settings.ts";
import type { LayerEntry, RuleEntry } from "./declarations.ts";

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
