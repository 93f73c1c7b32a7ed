import { UserError } from "../../../base/errors.ts";
import { bold } from "../../../base/style.ts";
import { joined } from "../../../base/text.ts";
import { type HostName, HOST_NAMES } from "../../../ir/settings.ts";
import { isValid } from "../../../workspace/reported.ts";
import { hasPolicy, hasUnclaimedPolicyFile, hostsFound, initProject } from "../../../workspace/starter/init.lazy.ts";
import { type CommandCall, defineCommand, type Options } from "../../command.ts";
import { canAsk, withProgress } from "../../print.ts";
import { askYesNo } from "../../questions.lazy.ts";
import { compileReport } from "./compile.ts";

const OPTIONS = {
  hook: { value: "host", repeatable: true, choices: HOST_NAMES, help: "wire this host's hook, without asking" },
} as const satisfies Options;

/** A hook runs on every teammate's machine, so none is wired unless a person says so. */
async function hooksToWire({ root, flags }: CommandCall<typeof OPTIONS>): Promise<readonly HostName[]> {
  if (flags.hook.length > 0) return HOST_NAMES.filter((host) => flags.hook.includes(host));
  const found = hostsFound(root);
  if (found.length === 0 || flags.yes) return found;
  const question = `Enforce the policy in ${joined(found)} with a hook? It goes into the project's settings.`;
  return canAsk(flags) && (await askYesNo(question)) ? found : [];
}

/** Asks before taking over a POLICY.md that may serve another purpose, because its text would go to every agent. */
async function confirmTakingPolicyFile({ flags }: CommandCall<typeof OPTIONS>): Promise<void> {
  const question = "POLICY.md has no frontmatter. Add the starter's rules to it, and tell its text to your agents?";
  if (flags.yes || (canAsk(flags) && (await askYesNo(question)))) return;
  const remedy = "rename it if it is not about coding agents, or else pass --yes to add the starter's rules to it";
  throw new UserError("foreign_policy", `there is a POLICY.md with no frontmatter, so nothing was written; ${remedy}`);
}

export const initCommand = defineCommand({
  name: "init",
  summary: "write a starter POLICY.md for this repository, offer to wire its hosts, and compile",
  options: OPTIONS,
  async run(call) {
    const { root, flags } = call;
    const isUnclaimed = hasUnclaimedPolicyFile(root);
    if (isUnclaimed) await confirmTakingPolicyFile(call);
    const isNew = isUnclaimed || !hasPolicy(root);
    const hooks = isNew ? await hooksToWire(call) : [];
    const outcome = await withProgress(flags, (onPhase) => initProject(root, hooks, { onPhase }));
    const report = compileReport(outcome, flags);
    if (!isValid(outcome)) return report;
    const unwired = outcome.summary.hosts.flatMap(({ host, hook }) => (flags.hook.includes(host) && !hook ? host : []));
    const opening = [
      ...(isNew ? [] : ["This project has a policy already, which is left as it is."]),
      ...(unwired.length > 0 ? [`So --hook has no effect: add ${joined(unwired)} to \`hooks\` in that policy.`] : []),
    ];
    const next = `Edit POLICY.md and run ${bold("policy sync")}. To try it: ${bold("policy check -- git push --force")}`;
    return { ...report, text: () => [...opening, report.text(), next].join("\n") };
  },
});
