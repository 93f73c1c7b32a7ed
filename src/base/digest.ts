import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";

export function fullDigestOf(text: string): string {
  return `sha256:${bytesToHex(sha256(utf8ToBytes(text)))}`;
}

/** Short enough to read in a diff. It tells texts apart, and guards against nobody. */
export function digestOf(text: string): string {
  return fullDigestOf(text).slice(0, "sha256:".length + 16);
}
