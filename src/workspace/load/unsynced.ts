// Whether a POLICY.md has changed since the last sync. The answer is cached, so that asking costs no parsing.
import path from "node:path";
import { joined } from "../../base/text.ts";
import { type CacheKey, cached } from "../../io/cache.ts";
import { readSource } from "./locate.ts";
import { changedSources } from "./changed-sources.lazy.ts";

export function unsyncedKey(root: string, document: Buffer, sources: readonly string[]): CacheKey {
  return {
    subject: `unsynced ${root}`,
    sources: [document, ...sources.map((file) => readSource(path.join(root, file)))],
  };
}

/** The sources whose rules or settings are not those in `document`. One that is absent is left to `sync`. */
export function unsyncedSources(root: string, document: Buffer, sources: readonly string[]): string[] {
  const key = unsyncedKey(root, document, sources);
  const texts = sources.flatMap((file, at) => {
    const bytes = key.sources[at + 1];
    return bytes ? { file, bytes } : [];
  });
  if (texts.length === 0) return [];
  return JSON.parse(cached(key, () => Buffer.from(JSON.stringify(changedSources(document, texts)))).toString());
}

export function unsyncedNotice(files: readonly string[]): string {
  const named = joined([...files.slice(0, 3), ...(files.length > 3 ? [`${files.length - 3} more`] : [])]);
  return `${named} ${files.length === 1 ? "has" : "have"} changed, and the change is not in force until \`policy sync\` is run`;
}
