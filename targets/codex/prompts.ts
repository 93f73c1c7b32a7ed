import type { Policy } from "../../src/ir/policy.ts";
import { mergeSettings } from "../../src/ir/settings.ts";
import { translateForCodex } from "./translate.ts";

/** The starts of the commands that our `prompt` rules catch. There are none unless `codex` is among the targets. */
export function promptPrefixes(policy: Policy): string[][] {
  if (!mergeSettings(policy.layers).targets.includes("codex")) return [];
  const asking = translateForCodex(policy).rules.filter(({ rule }) => rule.action === "require_approval");
  return asking.flatMap(({ natives }) => natives.map(({ words }) => [...words]));
}
