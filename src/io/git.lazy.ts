import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { UserError } from "../base/errors.ts";

export interface GitOptions {
  /** Added to this process's environment. An undefined value removes the variable. */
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
  readonly errorText: string;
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
  // Prefer stderr: if git fails before it has read its input, `error` is only the resulting broken pipe.
  return { ok: status === 0, output: stdout ?? "", errorText: stderr?.trim() || (error?.message ?? "") };
}

/** Runs git and returns its output, or undefined if it failed or is not installed. */
export function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): string | undefined {
  const { ok, output } = run(cwd, args, options);
  return ok ? output : undefined;
}

/** Runs git and returns its output. Throws a `UserError` with git's message if it fails. */
export function git(cwd: string, args: readonly string[], options: GitOptions = {}): string {
  const { ok, output, errorText } = run(cwd, args, options);
  if (!ok) throw new UserError("git_failed", `git failed: ${errorText}`);
  return output;
}
