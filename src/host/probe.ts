/** The tool that `policy doctor` pretends to call. The hook refuses it with `PROBE_REPLY`, and does not log it. */
export const PROBE_TOOL = "policy-doctor";
export const PROBE_REPLY = "The policy hook is running.";
