import { hash } from "node:crypto";

export function fullDigestOf(text: string): string {
  return `sha256:${hash("sha256", text)}`;
}

/** A digest short enough to read in a diff. It detects changes, but is too short to resist an attacker. */
export function digestOf(text: string): string {
  return fullDigestOf(text).slice(0, "sha256:".length + 16);
}
