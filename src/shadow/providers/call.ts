import type { ProviderQuery } from "../profiles/profile.ts";
import { Unavailable } from "../unavailable.ts";
import { type Connection, exchange, loopbackUrl } from "./client.ts";
import { readCredential } from "./credential.ts";
import { decodeModels, decodeReply, type ProviderReply } from "./decode.ts";
import { encode, fits } from "./encode.ts";
import { type ProviderName, PROVIDERS } from "./providers.ts";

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
