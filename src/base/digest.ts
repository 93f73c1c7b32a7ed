import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";

export function fullDigestOf(text: string): string {
  return `sha256:${bytesToHex(sha256(utf8ToBytes(text)))}`;
}

/** A digest short enough to read in a diff. It detects changes, but is too short to resist an attacker. */
export function digestOf(text: string): string {
  return fullDigestOf(text).slice(0, "sha256:".length + 16);
}
