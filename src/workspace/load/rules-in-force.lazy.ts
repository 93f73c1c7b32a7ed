import { activeRules } from "../../ir/policy.ts";
import type { Rule } from "../../ir/rule.ts";
import { documentBytes, withPersonalBytes } from "./policy-bytes.ts";
import { readStoredPolicy, withLocalLayers } from "./stored-policy.ts";

/** The rules of policy.yaml, with the built-in and personal ones. */
export function rulesInForce(root: string): readonly Rule[] {
  const { document, personal } = withPersonalBytes(documentBytes(root));
  return activeRules(withLocalLayers(readStoredPolicy(document), personal));
}
