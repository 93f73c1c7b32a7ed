import { type Checked, startOf } from "../diagnostics/diagnostic.ts";
import { POLICY_DOCUMENT } from "../ir/files.ts";
import { isLocalLayer } from "../ir/layer.ts";
import type { Policy } from "../ir/policy.ts";
import type { Declarations, LayerEntry } from "./layers/declarations.ts";
import { lowerPolicy } from "./lower-policy.ts";

/** Adds the personal layer to a project's policy, and has the built-in layer protect the folder that holds it. */
export function addLocalLayers(policy: Policy, personal: Declarations, agentkitHome: string): Checked<Policy> {
  // The project's layers tell where its packs are and what its checks are. Its rules are lowered already.
  const context = policy.layers.map(({ name, file, settings: { check_commands } }): LayerEntry => {
    return { layer: { name, file, settings: { check_commands } }, spanOf: () => startOf(POLICY_DOCUMENT) };
  });
  const { value, diagnostics } = lowerPolicy({ ...personal, layers: [...context, ...personal.layers] }, agentkitHome);
  const layers = [...policy.layers, ...personal.layers.map(({ layer }) => layer)];
  const rules = [...policy.rules.filter(({ layer }) => !isLocalLayer(layer)), ...value.policy.rules];
  return { value: { layers, rules }, diagnostics };
}
