import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { UserError } from "../base/errors.ts";

export interface GitOptions {
  /** Added to our own. A variable that is undefined is taken out. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly input?: string;
  /** For standard input or output that may be too large for memory. */
  readonly inputFile?: string;
  readonly outputFile?: string;
  /** `latin1` gives one character for each byte. */
  readonly encoding?: "utf8" | "latin1";
}

interface GitResult {
  readonly ok: boolean;
  readonly output: string;
  readonly complaint: string;
}

function run(cwd: string, args: readonly string[], options: GitOptions): GitResult {
  const { env, input, inputFile, outputFile, encoding = "utf8" } = options;
  const from = inputFile === undefined ? "pipe" : fs.openSync(inputFile, "r");
  const to = outputFile === undefined ? "pipe" : fs.openSync(outputFile, "w", 0o600);
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    cwd,
    env: { ...process.env, GIT_OPTIONAL_LOCKS: "0", ...env },
    stdio: [from, to, "pipe"],
    input,
    encoding,
    maxBuffer: Infinity,
  });
  for (const stream of [from, to]) if (typeof stream === "number") fs.closeSync(stream);
  // Where git fails before it has read its input, the broken pipe is only the consequence.
  return { ok: status === 0, output: stdout ?? "", complaint: stderr?.trim() || (error?.message ?? "") };
}

/** What git printed, or undefined if it failed or is not installed. */
export function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): string | undefined {
  const { ok, output } = run(cwd, args, options);
  return ok ? output : undefined;
}

/** What git printed. If it fails, its complaint is thrown as a Failure. */
export function git(cwd: string, args: readonly string[], options: GitOptions = {}): string {
  const { ok, output, complaint } = run(cwd, args, options);
  if (!ok) throw new UserError("git_failed", `git failed: ${complaint}`);
  return output;
}
