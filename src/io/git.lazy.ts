import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { groupBy } from "../base/collections.ts";
import { UserError } from "../base/errors.ts";
import { splitOnNul } from "../base/text.ts";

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

/** The id of the commit that `ref` names. Undefined if there is none, as for `HEAD` before the first commit. */
export function commitAt(cwd: string, ref: string): string | undefined {
  return tryGit(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`])?.trim();
}

/** The bytes of a blob, such as `HEAD:./file`, or undefined if git lacks it. */
export function blobAt(cwd: string, name: string): Buffer | undefined {
  const text = tryGit(cwd, ["cat-file", "blob", name], { encoding: "latin1" });
  return text === undefined ? undefined : Buffer.from(text, "latin1");
}

const BATCH_BYTES = 32 * 2 ** 20;

/** Reads the blob of each item, a batch at a time. One over `maxBytes` has no bytes, and one that git lacks is skipped. */
export function* readBlobs<T>(
  cwd: string,
  items: readonly T[],
  idOf: (item: T) => string,
  maxBytes: number,
): Generator<[T, Buffer | undefined]> {
  if (items.length === 0) return;
  const sizes = git(cwd, ["cat-file", "--batch-check=%(objectsize)"], { input: items.map(idOf).join("\n") }).split(
    "\n",
  );
  const sized = items.map((item, index) => ({ item, size: Number(sizes[index]) }));
  for (const { item, size } of sized) if (size > maxBytes) yield [item, undefined];
  const small = sized.filter(({ size }) => size <= maxBytes);
  let total = 0;
  for (const batch of groupBy(small, ({ size }) => Math.floor((total += size) / BATCH_BYTES)).values()) {
    const input = batch.map(({ item }) => idOf(item)).join("\n");
    // Git prints each blob between a line with its size and a line end.
    const output = git(cwd, ["cat-file", "--batch=%(objectsize)"], { input, encoding: "latin1" });
    let end = -1;
    for (const { item, size } of batch) {
      const start = output.indexOf("\n", end + 1) + 1;
      end = start + size;
      yield [item, Buffer.from(output.slice(start, end), "latin1")];
    }
  }
}

export interface TreeEntry {
  readonly name: string;
  readonly mode: string;
  readonly id: string;
  /** The letter that `ls-files -t` gives for the entry's state. */
  readonly tag?: string;
}

/** Parses the `-z` output of `ls-tree` or of `ls-files --stage`. */
export function parseEntries(listing: string): TreeEntry[] {
  return splitOnNul(listing).map((row) => {
    const [, tag, mode = "", id = "", name = ""] =
      /^(?:(\S) )?(\d+) (?:\w+ (?=\w{40}))?(\w+)[^\t]*\t(.*)/s.exec(row) ?? [];
    return { name, mode, id, tag };
  });
}

/** Those of `names` that an ignore rule matches, whether or not git tracks them. */
export function ignoredAmong(cwd: string, names: readonly string[], options?: GitOptions): Set<string> {
  if (names.length === 0) return new Set();
  const given = { ...options, env: { GIT_FLUSH: "0" }, input: names.map((name) => `./${name}\0`).join("") };
  const matched = tryGit(cwd, ["check-ignore", "--no-index", "-z", "--stdin"], given) ?? "";
  return new Set(splitOnNul(matched).map((name) => name.slice("./".length)));
}
