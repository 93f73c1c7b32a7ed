import path from "node:path";
import { parseEnv } from "node:util";
import { messageOf } from "../../base/errors.ts";
import { sourceFile } from "../../base/source.ts";
import { agentkitHome } from "../../io/locations.ts";
import { readText } from "../../io/read-text.ts";
import { Unavailable } from "../unavailable.ts";
import type { Credential, Provider } from "./provider.ts";

const ENV_FILE_BYTES = 1024 * 1024;

async function savedValue(name: string, file: string): Promise<string | undefined> {
  const text = await readText(file, ENV_FILE_BYTES).catch((error: unknown) => {
    throw new Unavailable("credential_invalid", messageOf(error));
  });
  // A line at a time, since Node 20 lets a tab or a blank line run into the next name. No credential spans lines.
  return sourceFile(file, text ?? "")
    .text.split("\n")
    .filter((line) => line.includes(name))
    .map((line) => (parseEnv(`${line.trim()}\n`) as NodeJS.Dict<string>)[name])
    .findLast((value) => value !== undefined);
}

/** Takes each variable from the environment, or else from the user's `.env`. A project's is never read. */
export async function readCredential(provider: Provider): Promise<Credential> {
  const file = path.join(agentkitHome(), ".env");
  const credential: Record<string, string> = {};
  for (const [name, { pattern, expected }] of Object.entries(provider.credential)) {
    const value = process.env[name]?.trim() || (await savedValue(name, file))?.trim();
    if (!value) throw new Unavailable("credential_missing", `${name} is set neither in the environment nor in ${file}`);
    if (!pattern.test(value)) throw new Unavailable("credential_invalid", `${name} must be ${expected}`);
    credential[name] = value;
  }
  return credential;
}
