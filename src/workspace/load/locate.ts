// policy.yaml stores no line numbers, so a decision looks up where its rules stand today, without loading the compiler.
import fs from "node:fs";
import path from "node:path";
import { memoised } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import { packTable, unpackTable } from "../../base/packed-table.ts";
import { cached } from "../../io/cache.ts";
import { attempt } from "../../io/files.ts";
import { driftOf, type RuleLocation } from "../../ir/decision.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import { isPresetLayer, layerOfId, localId } from "../../ir/layer.ts";
import type { Rule } from "../../ir/rule.ts";
import { declarationLines } from "./declaration-lines.lazy.ts";
import { sentenceLines } from "./sentence-lines.lazy.ts";

/** A source that cannot be read changes no verdict, so it counts as gone. */
export function readSource(file: string): Buffer | undefined {
  const stats = attempt(() => fs.statSync(file));
  return stats?.isFile() && stats.size <= LIMITS.sourceBytes ? attempt(() => fs.readFileSync(file)) : undefined;
}

type LineOf = (key: string) => number | undefined;

/** Gives a function from a source to what `scan` finds in it, which is cached until the source changes. */
function cachedLines(
  root: string,
  what: string,
  scan: (file: string, bytes: Buffer) => Record<string, number>,
): (file: string) => LineOf | undefined {
  return memoised((file: string) => {
    const absolute = path.resolve(root, file);
    const bytes = readSource(absolute);
    if (!bytes) return undefined;
    const key = { subject: `${what} ${absolute}`, sources: [bytes] };
    const packed = cached(key, () => Buffer.from(packTable(Object.entries(scan(file, bytes)))));
    return unpackTable<number>(packed.toString());
  });
}

/** A function from a rule to its file and line. It reads each source at most once. */
export function locatorAt(root: string): (rule: Rule) => RuleLocation {
  const declarationsIn = cachedLines(root, "declarations", declarationLines);
  const sentencesIn = cachedLines(root, "sentences", sentenceLines);

  return ({ id, source }) => {
    if (source.origin === "builtin") return {};
    if (source.origin === "declared") {
      const file = source.file ?? POLICY_DOCUMENT;
      if (isPresetLayer(layerOfId(id))) return { file, line: declarationsIn(file)?.("presets") };
      return { file, line: declarationsIn(file)?.(source.file === undefined ? id : localId(id)) };
    }
    const lines = sentencesIn(source.file);
    const line = lines?.(source.digest);
    if (line !== undefined) return { file: source.file, line };
    return { file: source.file, drift: driftOf(source.file, lines ? "source_changed" : "source_missing") };
  };
}
