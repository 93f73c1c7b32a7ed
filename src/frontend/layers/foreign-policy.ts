// A POLICY.md in a folder may be a privacy policy, or a page of a site.
import type { SavedFile, Unreadable } from "../../base/project-files.ts";
import { isTypoOf } from "../../base/suggest.ts";
import { findBanInFrontmatter, splitFrontmatter } from "../data/frontmatter.ts";
import { SETTING_KEYS } from "./declarations.ts";

/** Any page may have these keys. */
const OUR_KEYS = [...SETTING_KEYS, "rules", "tests"].filter(
  (key) => !["name", "version", "description", "mode"].includes(key),
);

/** It is found in the text, so that a file of ours with broken YAML is still ours. */
const TOP_LEVEL_KEY = /(?:^ {0,1}|^\{ *|^ +(?="))["']?([\w-]+)["']?[ \u00A0]*[:=]/gm;

/** Whether a file has no rule or setting of ours, nor a near miss of one. One that we cannot read at all may be ours. */
export function isForeignPolicy(file: SavedFile | Unreadable): boolean {
  // Of a file in UTF-16, one character at most can be read.
  if (file.error && file.text.length < 2) return false;
  const { value, diagnostics } = splitFrontmatter(file);
  const frontmatter = file.text.slice(value.start, value.end);
  const keys = Array.from(frontmatter.matchAll(TOP_LEVEL_KEY), ([, key = ""]) => key);
  const isOurs = (key: string): boolean => OUR_KEYS.some((ours) => ours === key || isTypoOf(key, ours));
  return (
    diagnostics.length === 0 && !keys.some(isOurs) && !findBanInFrontmatter(file) && !frontmatter.includes("<<<<<<<")
  );
}
