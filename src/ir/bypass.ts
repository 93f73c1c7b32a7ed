// The variable that asks for the bypass. This file imports nothing, since most of the hook's bundles include it.
export const BYPASS_VARIABLE = "AGENTKIT_POLICY_BYPASS";

/** Whether this value of the variable asks for the bypass. */
export function turnsBypassOn(value: unknown): boolean {
  return ["1", "true"].includes(String(value).toLowerCase());
}
