import path from "node:path";
import { HOSTS } from "../../../../targets/index.ts";
import { badArguments, UserError } from "../../../base/errors.ts";
import { LIMITS } from "../../../base/limits.ts";
import { bold, dim, yellow } from "../../../base/style.ts";
import { counted, joined, quoted } from "../../../base/text.ts";
import { STDERR } from "../../../io/files.ts";
import { readStdinText, readText } from "../../../io/read-text.ts";
import type { HostName } from "../../../ir/settings.ts";
import { askHost } from "../../../workspace/propose/ask-host.ts";
import { takeAnswerFrom, takeAnswerText, type Verified, writeBrief } from "../../../workspace/propose/propose.lazy.ts";
import { reportFile } from "../../../workspace/reported.ts";
import { type CommandCall, type CommandResult, defineCommand, type Options, projectPath } from "../../command.ts";
import { print } from "../../print.ts";
import { showChanges } from "../../show/changes.ts";
import { showCandidates } from "../../show/instructions.ts";

const DEFAULT_TIMEOUT_SECONDS = 600;
const MAX_TIMEOUT_SECONDS = 86_400;

const HEADLESS_HOSTS = Object.values(HOSTS).flatMap(({ name, headless }) => (headless ? name : []));

const OPTIONS = {
  brief: { help: "print the task for an agent" },
  from: { value: "file", help: "verify an agent's answer to that task; `-` is standard input" },
  with: { value: "host", choices: HEADLESS_HOSTS, help: "send the task to this agent, and verify its answer" },
  timeout: {
    value: "seconds",
    help: `how long to wait for each answer of the host (default: ${DEFAULT_TIMEOUT_SECONDS})`,
  },
} as const satisfies Options;

type ProposeCall = CommandCall<typeof OPTIONS>;

function reportOf(verified: Verified & { readonly repairError?: string }): CommandResult {
  const { accepted, rejected, doubted, unknownIds, changes, repairError } = verified;
  const lines = [
    ...showChanges(changes),
    ...showCandidates(accepted, true),
    ...(rejected.length > 0 ? ["", bold("Rejected by the verifier")] : []),
    ...rejected.map(({ index, code, reason }) => `  proposals[${index}]  ${yellow(code)}  ${reason}`),
    ...(doubted.length > 0 ? ["", bold("Now doubtful, since the agent rejected them"), `  ${doubted.join(", ")}`] : []),
    ...(unknownIds.length > 0 ? ["", dim(`No candidate has the id ${joined(unknownIds.map(quoted), "or")}.`)] : []),
    "",
    `${counted(accepted.length, "proposal")} accepted, ${rejected.length} rejected.`,
    ...(accepted.length > 0 ? [`Next: ${bold("policy adopt")} reviews them. None is enforced until then.`] : []),
  ];
  return {
    data: {
      accepted,
      rejected,
      doubted,
      unknown_ids: unknownIds,
      files: changes.map(reportFile),
      repair_error: repairError,
    },
    problems: () => (repairError ? `warning: the rejected proposals were not repaired: ${repairError}` : ""),
    text: () => lines.join("\n").replace(/^\n/, ""),
  };
}

async function verifyFile({ root, cwd }: ProposeCall, typed: string, chosen: readonly string[]): Promise<Verified> {
  if (typed === "-") return takeAnswerText(root, readStdinText(LIMITS.sourceBytes), "standard input", chosen);
  const text = await readText(path.resolve(cwd, typed), LIMITS.sourceBytes);
  if (text === undefined) throw new UserError("no_such_file", `there is no file ${quoted(typed)}`);
  return takeAnswerText(root, text, typed, chosen);
}

function timeoutMsOf(typed = String(DEFAULT_TIMEOUT_SECONDS)): number {
  if (Number(typed) > 0 && Number(typed) <= MAX_TIMEOUT_SECONDS) return Number(typed) * 1000;
  throw badArguments(`--timeout: ${quoted(typed)} is not a number of seconds up to ${MAX_TIMEOUT_SECONDS}`);
}

function roundTrip(
  { root, flags, onPhase }: ProposeCall,
  host: HostName,
  chosen: readonly string[],
): Promise<Verified> {
  const timeoutMs = timeoutMsOf(flags.timeout);
  const { brief, files } = writeBrief(root, chosen);
  print(STDERR, `Sending ${joined(files)}, and the names of the project's scripts, to ${quoted(host)} and its model.`);
  const ask = (prompt: string, round: number): Promise<string> => {
    const doing = round === 1 ? `Waiting for ${host}` : `Waiting for ${host} to repair the rejected proposals`;
    onPhase?.(doing);
    return askHost(host, prompt, { timeoutMs, onProgress: (seconds) => onPhase?.(`${doing} (${seconds} s)`) });
  };
  return takeAnswerFrom(root, { name: host, ask }, brief, chosen);
}

export const proposeCommand = defineCommand({
  name: "propose",
  operands: "[file...]",
  summary: "have your own agent suggest more candidates",
  examples: [
    "propose --with claude",
    "propose --brief > task.md    # give it to any agent, then:",
    "propose --from answer.json",
  ],
  options: OPTIONS,
  async run(call) {
    const { root, flags, operands } = call;
    if ([flags.brief || undefined, flags.from, flags.with].filter((given) => given !== undefined).length !== 1) {
      throw badArguments(`give one of --with ${HEADLESS_HOSTS.join("|")}, --brief and --from FILE`);
    }
    if (flags.timeout !== undefined && !flags.with) throw badArguments("--timeout goes with --with");
    const chosen = operands.map((typed) => projectPath(call, typed));
    if (flags.with) return reportOf(await roundTrip(call, flags.with, chosen));
    if (flags.from !== undefined) return reportOf(await verifyFile(call, flags.from, chosen));
    const data = writeBrief(root, chosen);
    return { data, text: () => data.brief };
  },
});
