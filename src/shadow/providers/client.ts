import { parseJson } from "../../base/text.ts";
import { type FallbackReason, Unavailable } from "../unavailable.ts";
import type { Credential, Provider } from "./provider.ts";

const REPLY_BYTES = 1024 * 1024;

/** Any other status, a redirect among them, is `provider_unavailable`. */
const STATUSES: Readonly<Record<number, FallbackReason>> = {
  400: "request_rejected",
  401: "authentication_failed",
  403: "authentication_failed",
  408: "timeout",
  413: "request_too_large",
  422: "request_rejected",
  429: "rate_limited",
  504: "timeout",
};

export interface Connection {
  readonly provider: Provider;
  readonly baseUrl: string;
  readonly credential: Credential;
  /** Shared by every exchange of one evaluation. */
  readonly deadline: AbortSignal;
}

/** Undefined for a body that is too large or is not JSON. The size is counted after decompression. */
async function jsonOf(response: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    bytes += chunk.length;
    if (bytes > REPLY_BYTES) return undefined;
    chunks.push(chunk);
  }
  return parseJson(Buffer.concat(chunks).toString());
}

/** A GET, or a POST of `body`. It is never repeated, since each try may be charged. */
export async function exchange(connection: Connection, path: string, body?: object): Promise<unknown> {
  const { provider, baseUrl, credential, deadline } = connection;
  const headers = { accept: "application/json", authorization: `Bearer ${credential[provider.tokenVariable]}` };
  const post = body && {
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const { response, reply } = await fetch(baseUrl + path, { headers, redirect: "manual", signal: deadline, ...post })
    .then(async (response) => ({ response, reply: await jsonOf(response) }))
    .catch(() => {
      throw new Unavailable(deadline.aborted ? "timeout" : "provider_unavailable");
    });
  if (response.ok) return reply;
  throw new Unavailable(provider.reasonIn(reply) ?? STATUSES[response.status] ?? "provider_unavailable");
}

// The URL parser has already turned every spelling of an address into its plain form.
const LOOPBACK = /^(?:127(?:\.\d+){3}|\[::1\]|localhost)$/;

/** Validates an override of the base URL. Only loopback is accepted, so a variable cannot send the key elsewhere. */
export function loopbackUrl(override: string): string {
  const url = URL.canParse(override) ? new URL(override) : undefined;
  const plain = url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname;
  if (!plain || !LOOPBACK.test(url.hostname)) throw new Unavailable("base_url_refused");
  return url.href.replace(/\/$/, "");
}
