import { UserError } from "../../../base/errors.ts";
import { bold } from "../../../base/style.ts";
import { joined } from "../../../base/text.ts";
import { HOST_NAMES, type HostName } from "../../../ir/settings.ts";
import { isValid } from "../../../workspace/reported.ts";
import { diagnose } from "../../../workspace/setup/doctor.lazy.ts";
import { hasPolicy, hasUnclaimedPolicyFile, hostsFound, initProject } from "../../../workspace/starter/init.lazy.ts";
import { type CommandCall, defineCommand, type Options } from "../../command.ts";
import { canAsk } from "../../print.ts";
import { askYesNo } from "../../questions.lazy.ts";
import { showDiagnosis } from "../../show/diagnosis.ts";
import { compileReport } from "./compile.ts";

const OPTIONS = {
  hook: {
    value: "host",
    repeatable: true,
    choices: HOST_NAMES,
    help: "enforce the policy in this agent with a hook",
  },
} as const satisfies Options;

/** A hook runs on every teammate's machine, so none is wired unless a person says so. */
async function hooksToWire({ root, flags }: CommandCall<typeof OPTIONS>, isNew: boolean): Promise<readonly HostName[]> {
  if (flags.hook.length > 0 || !isNew) return HOST_NAMES.filter((host) => flags.hook.includes(host));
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
  summary: "set up a policy for this repository, or add an agent to it",
  examples: ["init --hook claude"],
  options: OPTIONS,
  async run(call) {
    const { root, flags, onPhase } = call;
    const isUnclaimed = hasUnclaimedPolicyFile(root);
    if (isUnclaimed) await confirmTakingPolicyFile(call);
    const isNew = isUnclaimed || !hasPolicy(root);
    const hooks = await hooksToWire(call, isNew);
    const outcome = await initProject(root, hooks, { onPhase });
    const report = compileReport(outcome, flags);
    if (!isValid(outcome)) return report;
    const diagnosis = await diagnose(root, { compiled: { ...outcome, changes: [] }, onPhase });
    // `doctor` names the hosts with no hook, so the summary leaves out those that enforce nothing.
    const hosts = outcome.summary.hosts.filter(
      ({ hook, binding, partly_binding }) => hook || binding + partly_binding > 0,
    );
    const compiled = compileReport({ ...outcome, summary: { ...outcome.summary, hosts } }, flags);
    const opening = isNew || hooks.length > 0 ? [] : ["This project has a policy already, which is left as it is."];
    const next = `Edit POLICY.md and run ${bold("policy sync")}. To try it: ${bold("policy check -- git push --force")}`;
    return {
      ...report,
      data: { ...report.data, hosts: diagnosis.hosts },
      text: () => [...opening, compiled.text(), next, "", ...showDiagnosis(diagnosis)].join("\n"),
    };
  },
});
