import path from "node:path";
import { counted, joined, quoted } from "../../base/text.ts";
import type { SecretWaiver } from "../../ir/settings.ts";
import { MAX_MEGABYTES } from "./contents.ts";
import { type CopiesThenSelection, copiesTaken, filesMoved } from "./copies.ts";
import { type SecretFinding, scan } from "./scan.lazy.ts";
import { type ScanTarget, nextCommit } from "./selection.ts";
import { parentVersions } from "./versions.ts";

/** What a commit in a call would take. Paths are native and absolute, and may be those of deleted files. */
export interface PendingCommit {
  /** Taken as the index has them now. */
  readonly staged: readonly string[];
  /** Taken as the working tree has them, through `-a`, a pathspec or an earlier `git add` in the same script. */
  readonly unstaged: readonly string[];
  readonly copied: readonly CopiesThenSelection[];
  readonly messages: readonly string[];
}

export interface CommitScan {
  /** What to tell an agent whose commit is refused. */
  readonly refusal?: string;
  /** Why a part of the commit could not be scanned, as a clause. */
  readonly unresolved?: string;
}

const MAX_SHOWN = 10;

/** The file name under which the script itself is scanned, since it can write a key before it commits. */
const COMMAND = "(this command)";
/** The same for the commit's message, which may come from a file that is not committed. */
const MESSAGE = "(its message)";

function describe({ file, line, kind, masked, fingerprint }: SecretFinding): string {
  return `${file}:${line} (${kind} ${masked}, fingerprint ${fingerprint})`;
}

function changeOf({ staged, unstaged, copied }: PendingCommit): ScanTarget {
  const present = nextCommit(staged, unstaged);
  const copies = copied.flatMap(copiesTaken);
  const replaced = (): string[] => [...copies.map(({ file }) => file), ...filesMoved(copied.at(-1)?.copies ?? [])];
  return { after: [...present.after, ...copies], before: () => [...present.before(), ...parentVersions(replaced())] };
}

export async function scanCommit(
  root: string,
  commit: PendingCommit,
  script: string,
  waivers: readonly SecretWaiver[],
): Promise<CommitScan> {
  const command = { file: path.join(root, COMMAND), bytes: Buffer.from(script) };
  const message = { file: path.join(root, MESSAGE), bytes: Buffer.from(commit.messages.join("\n")) };
  const { findings: all, too_large } = await scan(root, [changeOf(commit)], waivers, [command, message]);
  const typed = new Set(all.filter(({ file }) => file === COMMAND).map(({ fingerprint }) => fingerprint));
  const findings = all.filter(({ file, fingerprint }) => file !== MESSAGE || !typed.has(fingerprint));
  if (findings.length > 0) {
    const shown = findings.slice(0, MAX_SHOWN).map(describe).join("; ");
    const refusal =
      `This commit would add ${counted(findings.length, "secret")}, at ${shown}. Take each out in a call of its own, and stage the file again. ` +
      "If one is no secret, a person can list it under `waive_secrets` in POLICY.md and run `policy sync`.";
    return { refusal };
  }
  if (too_large.length === 0) return {};
  return {
    unresolved: `a file over ${MAX_MEGABYTES} MB cannot be scanned for secrets: ${joined(too_large.map(quoted))}`,
  };
}
