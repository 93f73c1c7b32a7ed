// Puts one prompt to the model of the user's own agent, through that host's program and with the user's sign-in.
import fs from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { HOSTS } from "../../../targets/index.ts";
import { messageOf, UserError } from "../../base/errors.ts";
import { counted, oneLine, quoted } from "../../base/text.ts";
import { type Headless, type HeadlessResult, type ProgramOutput, withoutAnswer } from "../../host/headless.ts";
import { findOnPath, runSubprocess, withScratchFolder } from "../../io/subprocess.ts";
import type { HostName } from "../../ir/settings.ts";
import { escapePrompt } from "./escape-prompt.ts";

const MAX_OUTPUT_MB = 8;
const MAX_DETAIL_LENGTH = 400;
/** `setTimeout` fires at once for a longer delay than this. */
const MAX_DELAY_MS = 2 ** 31 - 1;

const OTHER_WAY = "give the output of `policy propose --brief` to any agent, and its answer to `policy propose --from`";

export interface AskOptions {
  readonly timeoutMs: number;
  /** Called once a second while the host works. */
  readonly onProgress?: (elapsedSeconds: number) => void;
}

/** The end of a host's own message, where the cause usually is, in brackets. Empty if the host said nothing. */
function excerpt(detail: string): string {
  const text = oneLine(stripVTControlCharacters(detail));
  if (text === "") return "";
  return ` (${text.length > MAX_DETAIL_LENGTH ? `…${text.slice(-MAX_DETAIL_LENGTH)}` : text})`;
}

function headlessOf(host: HostName): Headless & { readonly title: string } {
  const { title, headless } = HOSTS[host];
  if (!headless) throw new UserError("host_not_found", `${title} cannot be run with its tools off; ${OTHER_WAY}`);
  return { ...headless(), title };
}

function unreadable(host: HostName, problem: string): UserError {
  const { title } = HOSTS[host];
  return new UserError("host_unreadable", `${title} ${problem}; try again, upgrade it, or ${OTHER_WAY}`);
}

function answerOf(host: HostName, result: HeadlessResult): string {
  const { title, signIn } = headlessOf(host);
  switch (result.kind) {
    case "answer":
      if (result.text.trim() === "") throw unreadable(host, "gave an empty answer");
      return result.text;
    case "signed_out":
      throw new UserError("host_signed_out", `${title} is not signed in${excerpt(result.detail)}; ${signIn}`);
    case "failed": {
      const remedy = `check that ${quoted(host)} is up to date and works by itself, or ${OTHER_WAY}`;
      throw new UserError("host_failed", `${title} failed${excerpt(result.detail)}; ${remedy}`);
    }
    case "unreadable":
      throw unreadable(host, "printed something other than its usual JSON");
  }
}

async function runIn(
  cwd: string,
  host: HostName,
  program: string,
  prompt: string,
  signal: AbortSignal,
): Promise<string> {
  const headless = headlessOf(host);
  for (const [name, content] of Object.entries(headless.files ?? {})) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), content);
  }
  const options = {
    cwd,
    env: { ...process.env, PWD: cwd, ...headless.env },
    maxBytes: MAX_OUTPUT_MB * 2 ** 20,
    signal,
  };
  const run = async (args: readonly string[], input = ""): Promise<ProgramOutput> => {
    const output = await runSubprocess(program, args, { ...options, input }).catch((error: unknown) => {
      signal.throwIfAborted();
      return { stdout: "", stderr: messageOf(error) };
    });
    if (output === "overflow") throw unreadable(host, `printed more than ${MAX_OUTPUT_MB} MB`);
    return output;
  };

  const reports: string[] = [];
  for (const query of headless.queries ?? []) {
    const output = await run(query);
    if (output.exitCode !== 0) return answerOf(host, withoutAnswer(output));
    reports.push(output.stdout);
  }
  const args = headless.args(reports);
  return answerOf(host, args ? headless.resultOf(await run(args, prompt)) : { kind: "unreadable" });
}

/**
 * The model's final text. The host runs in an empty folder, with its tools, hooks and MCP servers off as far as it
 * allows. Throws a `UserError`: `host_not_found`, `host_signed_out`, `host_timeout`, `host_failed` or `host_unreadable`.
 */
export async function askHost(host: HostName, prompt: string, { timeoutMs, onProgress }: AskOptions): Promise<string> {
  const { title, npmPackage, sigils } = headlessOf(host);
  const program = findOnPath(host);
  if (program === undefined) {
    const remedy = `install ${title} with \`npm install -g ${npmPackage}\`, or ${OTHER_WAY}`;
    throw new UserError("host_not_found", `there is no ${quoted(host)} on the PATH; ${remedy}`);
  }

  const limit = counted(Math.ceil(timeoutMs / 1000), "second");
  const timedOut = new UserError(
    "host_timeout",
    `${title} gave no answer in ${limit}, and was stopped; check its connection, allow more time, or send fewer files`,
  );
  const controller = new AbortController();
  const start = performance.now();
  const deadline = setTimeout(() => controller.abort(timedOut), Math.min(timeoutMs, MAX_DELAY_MS));
  const ticker = setInterval(() => onProgress?.(Math.round((performance.now() - start) / 1000)), 1000);
  const escaped = escapePrompt(prompt, sigils);
  try {
    const answer = await withScratchFolder(
      (folder) => runIn(folder, host, program, escaped.text, controller.signal),
      () => controller.abort(new UserError("interrupted", `${title} was interrupted`)),
    );
    return escaped.restore(answer);
  } finally {
    clearTimeout(deadline);
    clearInterval(ticker);
  }
}
