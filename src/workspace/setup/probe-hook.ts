// Runs a wired hook as its host would, on a call to a tool that does not exist, and tells whether `policy` answered.
import path from "node:path";
import type { Host } from "../../../targets/host.ts";
import { entriesIn, type HookProbe, type HookProblem, hookProblem, jsonValue } from "../../backend/host-setup.ts";
import type { Output } from "../../backend/target.ts";
import { listOf, valueAt } from "../../base/collections.ts";
import { messageOf } from "../../base/errors.ts";
import { clipped, oneLine } from "../../base/text.ts";
import type { ProgramOutput } from "../../host/headless.ts";
import { PROBE_REPLY, PROBE_TOOL } from "../../host/probe.ts";
import { currentOs } from "../../io/locations.ts";
import { runSubprocess } from "../../io/subprocess.ts";

const TIMEOUT_SECONDS = 30;
const MAX_OUTPUT_BYTES = 2 ** 20;
const REMEDY = "The hook needs `node`, and this version of policy-compiler in the project or on the PATH.";

function standardProbe(wired: readonly Output[], root: string): HookProbe {
  const [entry] = entriesIn(wired);
  const [hook = entry?.value] = listOf(valueAt(entry?.value, ["hooks"]));
  const keys = currentOs() === "windows" ? ["commandWindows", "powershell", "command"] : ["bash", "command"];
  const command = keys.map((key) => valueAt(hook, [key])).find((value) => typeof value === "string") ?? "";
  const message = {
    hook_event_name: entry?.at.at(-1),
    session_id: PROBE_TOOL,
    cwd: root,
    tool_name: PROBE_TOOL,
    tool_input: {},
  };
  return { command, message };
}

/** `npx` and `npm run` add folders to the PATH that a host would not have. */
function environmentOf(host: Host, root: string): NodeJS.ProcessEnv {
  const folders = (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((each) => !/node_modules[\\/]\.bin$/.test(each));
  const start = host.startFolderVariable && { [host.startFolderVariable]: root };
  return { ...process.env, PATH: folders.join(path.delimiter), ...start };
}

async function run({ command, message }: HookProbe, host: Host, root: string): Promise<ProgramOutput> {
  const [shell, ...args] = currentOs() === "windows" ? ["powershell", "-NoProfile", "-Command"] : ["/bin/sh", "-c"];
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const input = JSON.stringify(message);
  const options = { cwd: root, env: environmentOf(host, root), input, maxBytes: MAX_OUTPUT_BYTES, signal };
  try {
    const output = await runSubprocess(shell, [...args, command], options);
    return output === "overflow" ? { stdout: "", stderr: "it printed over 1 MB" } : output;
  } catch (error) {
    return {
      stdout: "",
      stderr: signal.aborted ? `it gave no answer in ${TIMEOUT_SECONDS} seconds` : messageOf(error),
    };
  }
}

/** `wired` is what we generate. The caller must have checked that the project's files hold exactly that. */
export async function probeHook(host: Host, wired: readonly Output[], root: string): Promise<HookProblem[]> {
  const standard = standardProbe(wired, root);
  const { stdout, stderr } = await run(host.backEnd().setup?.probe?.(standard.message) ?? standard, host, root);
  if (stdout.includes(PROBE_REPLY)) return [];
  const notice = jsonValue(stdout, "systemMessage");
  const said = clipped(oneLine(stderr || (typeof notice === "string" ? notice : stdout)), 300).replace(/\.$/, "");
  const message = `the wired command did not answer a test call${said === "" ? "" : ` (${said})`}`;
  return [hookProblem("not_running", message, REMEDY)];
}
