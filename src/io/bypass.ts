/** Whether the environment asks for the bypass. The policy may still refuse it. */
export function wantsBypass(): boolean {
  return /^(?:1|true)$/i.test(process.env.AGENTKIT_POLICY_BYPASS ?? "");
}
