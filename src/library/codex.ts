import { codexTarget } from "../../targets/codex/target.ts";
import { guardianTarget } from "../../targets/guardian/target.ts";
import { fileTextOf } from "../backend/host-setup.ts";
import type { Target } from "../backend/target.ts";
import { UserError } from "../base/errors.ts";
import { insideOf } from "./handle.ts";
import type { Policy } from "./types.ts";

function textOf(target: Target, handle: Policy): string {
  const { policy } = insideOf(handle);
  const [conflict] = handle.conflicts;
  if (conflict) throw new UserError("document_conflict", `the policy has a conflict: ${conflict.detail}`);
  return fileTextOf(target, policy);
}

/** The Starlark of `.codex/rules/policy.rules`. It holds no allow, and no built-in or personal rule. */
export function toCodexExecpolicy(policy: Policy): string {
  return textOf(codexTarget, policy);
}

/** The text of `.agentkit/guardian.md`, for Codex's `guardian_extra_policy`. */
export function toCodexGuardianPrompt(policy: Policy): string {
  return textOf(guardianTarget, policy);
}
