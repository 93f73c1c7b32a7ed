// A nested POLICY.md may belong to someone else: a privacy policy, say, or a page of a website.
import type { SavedFile, Unreadable } from "../../base/project-files.ts";
import { isTypoOf } from "../../base/suggest.ts";
import { findBanInFrontmatter, splitFrontmatter } from "../data/frontmatter.ts";
import { SETTING_KEYS } from "./declarations.ts";

/** Our frontmatter keys, less those that any Markdown page may have. */
const OUR_KEYS = [...SETTING_KEYS, "rules", "tests"].filter(
  (key) => !["name", "version", "description", "mode", "presets"].includes(key),
);

/** Keys are found by regex, so that a file of ours is recognised even if its YAML is broken. */
const TOP_LEVEL_KEY = /(?:^ {0,1}|^\{ *|^ +(?="))["']?([\w-]+)["']?[ \u00A0]*[:=]/gm;

/** Whether a file has none of our rules or settings, nor a typo of one. An unreadable file counts as ours. */
export function isForeignPolicy(file: SavedFile | Unreadable): boolean {
  // A UTF-16 file gives at most one readable character.
  if (file.error && file.text.length < 2) return false;
  const { value, diagnostics } = splitFrontmatter(file);
  const frontmatter = file.text.slice(value.start, value.end);
  const keys = Array.from(frontmatter.matchAll(TOP_LEVEL_KEY), ([, key = ""]) => key);
  const isOurs = (key: string): boolean => OUR_KEYS.some((ours) => ours === key || isTypoOf(key, ours));
  return (
    diagnostics.length === 0 && !keys.some(isOurs) && !findBanInFrontmatter(file) && !frontmatter.includes("<<<<<<<")
  );
}
