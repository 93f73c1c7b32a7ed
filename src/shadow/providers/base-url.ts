import { Unavailable } from "../unavailable.ts";

// The URL parser has already turned every spelling of an address into its plain form.
const LOOPBACK = /^(?:127(?:\.\d+){3}|\[::1\]|localhost)$/;

/** The URL that replaces a provider's. Only this machine is accepted, so that a variable cannot send the key away. */
export function loopbackUrl(override: string): string {
  const url = URL.canParse(override) ? new URL(override) : undefined;
  const plain = url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname;
  if (!plain || !LOOPBACK.test(url.hostname)) throw new Unavailable("base_url_refused");
  return url.href.replace(/\/$/, "");
}
