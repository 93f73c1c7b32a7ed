import { capability, isKnown, pathIn } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep, ProcessContext } from "../program.ts";

const ENTRY_POINT = /(?:(?:^|\/)policy-compiler(?:\/dist\/bin\.cjs)?|\/\.?bin\/policy|\.agentkit\/run\.cjs)$/;
/** The commands that carry `policy.change`. `hook` is one, since a forged message could record a check as passed. */
const CHANGES =
  /^(?:adopt|drop|eject|hook|install|init|config prefs (?:set|unset)|checkpoint (?:restore|delete))(?: |$)/;
const CHANGES_UNLESS_CHECKING = /^(?:compile|sync|fmt|import)(?: |$)/;

/** The capabilities of a `policy` command. */
export function policy(call: ProgramCall): ProgramStep[] {
  if (call.has("--help")) return [];
  const words = call.operands.map(({ text }) => text);
  const command = words.join(" ");
  if (words[0] === "approve") return [capability("policy.approve")];
  if (!isKnown(words[0] ?? ""))
    return [{ kind: "unresolved", cause: "the `policy` command is known only when it runs" }];
  const storesProposals = words[0] === "propose" && !call.has("--brief");
  const changes =
    storesProposals || CHANGES.test(command) || (CHANGES_UNLESS_CHECKING.test(command) && !call.has("--check"));
  return changes ? [capability("policy.change")] : [];
}

/** Treats a command that runs our entry point by its path as a `policy` command. */
export function policyEntryPointSteps(
  { cwd, system }: ProcessContext,
  [file, ...rest]: readonly Argument[],
): ProgramStep[] {
  if (!file || !/(?:(?:bin|run)\.cjs|policy|policy-compiler)$/.test(file.text)) return [];
  const path = pathIn(cwd, file.text);
  const names = path === undefined ? [file.text] : [path, system.resolveLinks(path)];
  const isOurs = names.some((name) => ENTRY_POINT.test(name));
  return isOurs ? [{ kind: "command", argv: [{ text: "policy" }, ...rest] }] : [];
}
