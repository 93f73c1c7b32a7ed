import path from "node:path";
import { parseEnv } from "node:util";
import { messageOf } from "../../base/errors.ts";
import { sourceFile } from "../../base/source.ts";
import { agentkitHome } from "../../io/locations.ts";
import { readText } from "../../io/read-text.ts";
import type { ProviderQuery } from "../profiles/profile.ts";
import { Unavailable } from "../unavailable.ts";
import { type Connection, exchange, loopbackUrl } from "./client.ts";
import type { Credential, Provider } from "./provider.ts";
import { type ProviderName, PROVIDERS } from "./providers.ts";
import { decodeModels, decodeReply, encode, fits, type ProviderReply } from "./wire-format.ts";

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
async function readCredential(provider: Provider): Promise<Credential> {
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

export interface ProviderSettings {
  readonly provider: ProviderName;
  readonly model?: string;
  readonly timeoutMs: number;
}

export interface ProviderCall {
  readonly outcome: ProviderReply | Unavailable;
  /** The configured model, or the one that the provider listed. */
  readonly model?: string;
  /** Absent where the provider was not contacted. */
  readonly latencyMs?: number;
}

/** The progress of a call, which is reported even if the call fails. */
interface Progress {
  model?: string;
  startedAt?: number;
}

async function ask(query: ProviderQuery, settings: ProviderSettings, progress: Progress): Promise<ProviderReply> {
  const provider = PROVIDERS[settings.provider];
  const override = process.env.AGENTKIT_DECISION_BASE_URL;
  const baseUrl = override === undefined ? provider.baseUrl : loopbackUrl(override);
  const credential = await readCredential(provider);
  const payload = encode(query, Object.values(credential));
  if (!fits(payload, provider)) throw new Unavailable("request_too_large");

  const connection: Connection = { provider, baseUrl, credential, deadline: AbortSignal.timeout(settings.timeoutMs) };
  const send = (path: string, body?: object): Promise<unknown> => {
    progress.startedAt ??= performance.now();
    return exchange(connection, path, body);
  };
  const onlyModel = async (): Promise<string> => {
    const { models } = provider;
    const [only, ...others] = "fixed" in models ? models.fixed : decodeModels(await send(models.path));
    if (only === undefined || others.length > 0) throw new Unavailable("model_required");
    return only;
  };

  const model = (progress.model ??= await onlyModel());
  const body = await send(provider.decisionPath(model, credential), { model, ...payload });
  return decodeReply(provider.unwrap(body), query.questions);
}

/** The only function that reads a credential or uses the network. Call it only with the user's consent. */
export async function callProvider(query: ProviderQuery, settings: ProviderSettings): Promise<ProviderCall> {
  const progress: Progress = { model: settings.model };
  const outcome = await ask(query, settings, progress).catch((error: unknown) => {
    if (error instanceof Unavailable) return error;
    throw error;
  });
  const { model, startedAt } = progress;
  return { outcome, model, latencyMs: startedAt === undefined ? undefined : Math.round(performance.now() - startedAt) };
}
