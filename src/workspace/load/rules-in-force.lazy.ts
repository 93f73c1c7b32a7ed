import { activeRules } from "../../ir/policy.ts";
import type { Rule } from "../../ir/rule.ts";
import { documentBytes } from "./policy-bytes.ts";
import { readStoredPolicy, withLocalLayers } from "./stored-policy.ts";

/** The rules of policy.yaml, with the built-in, `org` and personal ones. */
export function rulesInForce(root: string): readonly Rule[] {
  const document = documentBytes(root);
  return activeRules(withLocalLayers(readStoredPolicy(document)));
}
