// Runs another program with a limit on its output, and leaves none of its processes behind.
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { groupBy } from "../base/collections.ts";
import type { ProgramOutput } from "../host/headless.ts";
import { attempt, canAccess } from "./files.ts";

const IS_WINDOWS = process.platform === "win32";

export interface SubprocessOptions {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly input: string;
  /** The limit on stdout and stderr together. */
  readonly maxBytes: number;
  /** Aborting kills the program, and rejects with the signal's reason. */
  readonly signal: AbortSignal;
}

function isExecutable(file: string): boolean {
  return canAccess(file, fs.constants.X_OK) && fs.statSync(file).isFile();
}

/** Relative entries of PATH are skipped, since they would let a repository supply the program. */
export function findOnPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const names = IS_WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name];
  return folders.flatMap((folder) => names.map((each) => path.join(folder, each))).find(isExecutable);
}

/** `pid` and its descendants. Where there is no `ps`, it is `pid` alone. */
function processTree(pid: number): number[] {
  const table = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
  const children = groupBy(table.matchAll(/(\d+) +(\d+)/g), ([, , parent]) => Number(parent));
  const tree = new Set([pid]);
  for (const member of tree) for (const [, child] of children.get(member) ?? []) tree.add(Number(child));
  return [...tree];
}

function killGroup(leader: number): void {
  attempt(() => process.kill(-leader, "SIGKILL"));
}

/** A descendant is in the group of `pid`, or else in a group that another descendant leads. */
function killTree(pid: number): void {
  if (IS_WINDOWS) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  else processTree(pid).forEach(killGroup);
}

/** Gives `overflow` if the program printed more than `maxBytes`, and was killed for it. */
export function runSubprocess(
  program: string,
  args: readonly string[],
  { cwd, env, input, maxBytes, signal }: SubprocessOptions,
): Promise<ProgramOutput | "overflow"> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    // On Windows, npm installs a program as a batch file, which only the shell can start.
    const commandLine = [program, ...args].map((word) => `"${word.replaceAll('"', '""')}"`).join(" ");
    const child = program.endsWith(".cmd")
      ? spawn(commandLine, { cwd, env, shell: true })
      : spawn(program, args, { cwd, env, detached: !IS_WINDOWS });

    const kill = (): void => {
      const isRunning = child.exitCode === null && child.signalCode === null;
      if (child.pid !== undefined && isRunning) killTree(child.pid);
      for (const stream of child.stdio) stream?.destroy();
    };
    const abort = (): void => {
      kill();
      reject(signal.reason);
    };
    signal.addEventListener("abort", abort);

    let size = 0;
    const collect = (stream: NodeJS.ReadableStream): (() => string) => {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size <= maxBytes) chunks.push(chunk);
        else kill();
      });
      return () => Buffer.concat(chunks).toString();
    };
    const [stdout, stderr] = [collect(child.stdout), collect(child.stderr)];

    child.on("error", reject);
    // A process that outlives the program would hold its output open.
    child.on("exit", () => child.pid !== undefined && !IS_WINDOWS && killGroup(child.pid));
    child.on("close", (exitCode) => {
      signal.removeEventListener("abort", abort);
      resolve(size > maxBytes ? "overflow" : { exitCode: exitCode ?? undefined, stdout: stdout(), stderr: stderr() });
    });
    // A program may exit without reading its input. Its exit code then tells what happened.
    child.stdin.on("error", () => undefined);
    child.stdin.end(input);
  });
}

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Gives `work` an empty folder, and removes it afterwards. If a signal such as Ctrl-C comes first, `onInterrupt` is
 * called, the folder is removed, and the signal then takes its usual course.
 */
export async function withScratchFolder<T>(work: (folder: string) => Promise<T>, onInterrupt: () => void): Promise<T> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "policy-"));
  const cleanUp = (): void => {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    for (const signal of ENDING_SIGNALS) process.off(signal, interrupt);
  };
  const interrupt = (signal: NodeJS.Signals): void => {
    onInterrupt();
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, interrupt);
  try {
    return await work(folder);
  } finally {
    cleanUp();
  }
}
