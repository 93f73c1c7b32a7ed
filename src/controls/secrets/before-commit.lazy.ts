import path from "node:path";
import { counted, joined, quoted } from "../../base/words.ts";
import type { SecretWaiver } from "../../ir/settings.ts";
import { MOST_MEGABYTES } from "./contents.ts";
import { type Finding, scan } from "./scan.lazy.ts";
import type { Selection } from "./selection.ts";

const MOST_SHOWN = 10;

/** Stands for the script that commits, which can itself write a key into a file or a message before it does. */
const COMMAND = "(this command)";

function describe({ file, line, kind, masked, fingerprint }: Finding): string {
  return `${file}:${line} (${kind} ${masked}, fingerprint ${fingerprint})`;
}

/** What to tell an agent whose commit is refused, or undefined where it may go ahead. */
export async function objectionToCommit(
  root: string,
  commit: Selection,
  script: string,
  waivers: readonly SecretWaiver[],
): Promise<string | undefined> {
  const command = { file: path.join(root, COMMAND), bytes: Buffer.from(script) };
  const { findings, too_large } = await scan(root, commit, waivers, [command]);
  if (findings.length > 0) {
    const shown = findings.slice(0, MOST_SHOWN).map(describe).join("; ");
    return (
      `This commit would hold ${counted(findings.length, "secret")}, at ${shown}. Take each out, and stage the file again. ` +
      "If one is no secret, a person can list it under `waive_secrets` in POLICY.md and run `policy sync`."
    );
  }
  if (too_large.length === 0) return undefined;
  return (
    `A file over ${MOST_MEGABYTES} MB cannot be scanned for secrets: ${joined(too_large.map(quoted))}. ` +
    "Leave it out, or ask a person to list its path under `waive_secrets` in POLICY.md and run `policy sync`."
  );
}
