import { spawnSync } from "node:child_process";
import { Failure } from "../base/failure.ts";

export interface GitOptions {
  readonly env?: Readonly<Record<string, string>>;
  readonly input?: string;
  /** `latin1` gives one character for each byte. */
  readonly encoding?: "utf8" | "latin1";
}

interface GitResult {
  readonly ok: boolean;
  readonly output: string;
  readonly complaint: string;
}

function run(cwd: string, args: readonly string[], { env, input, encoding = "utf8" }: GitOptions): GitResult {
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    cwd,
    env: { ...process.env, GIT_OPTIONAL_LOCKS: "0", ...env },
    input,
    encoding,
    maxBuffer: Infinity,
  });
  return { ok: status === 0, output: stdout, complaint: error?.message ?? stderr.trim() };
}

/** What git printed, or undefined if it failed or is not installed. */
export function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): string | undefined {
  const { ok, output } = run(cwd, args, options);
  return ok ? output : undefined;
}

/** What git printed. If it fails, its complaint is thrown as a Failure. */
export function git(cwd: string, args: readonly string[], options: GitOptions = {}): string {
  const { ok, output, complaint } = run(cwd, args, options);
  if (!ok) throw new Failure("git_failed", `git failed: ${complaint}`);
  return output;
}
