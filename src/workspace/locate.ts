// No line number is stored, so a decision looks up where its rules stand today. It does so without the compiler.
import fs from "node:fs";
import path from "node:path";
import { memoised } from "../base/once.ts";
import { LIMITS } from "../base/limits.ts";
import { positionsIn, sourceFile } from "../base/source.ts";
import { cached } from "../io/cache.ts";
import { driftOf, type Whereabouts } from "../ir/decision.ts";
import { POLICY_DOCUMENT } from "../ir/files.ts";
import { localId, SHORTHANDS } from "../ir/layer.ts";
import type { Rule } from "../ir/rule.ts";
import { sentenceLines } from "./sentence-lines.lazy.ts";

const ID = String.raw`\bid["']? *: *(?:"([^"\n]*)"|'([^'\n]*)'|([^\s,}#]+(?: [^\s,}#]+)*))`;
// A comment is matched so as to be passed over.
const DECLARATION = new RegExp(String.raw`\n *#.*|${ID}|\b(${SHORTHANDS.join("|")})["']? *[:=]`, "g");

/** A source that cannot be read changes no verdict, so it counts as gone. */
function readSource(file: string): Buffer | undefined {
  try {
    const stats = fs.statSync(file);
    return stats.isFile() && stats.size <= LIMITS.sourceBytes ? fs.readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

function declarationLines(bytes: Buffer | undefined): (id: string) => number | undefined {
  const { text } = sourceFile("", bytes?.toString() ?? "");
  const offsets = new Map<string | undefined, number>();
  for (const found of text.matchAll(DECLARATION)) {
    const id = found[1] ?? found[2] ?? found[3] ?? found[4];
    if (!offsets.has(id)) offsets.set(id, found.index);
  }
  const positionOf = positionsIn(text);
  return (id) => {
    const offset = offsets.get(id);
    return offset === undefined ? undefined : positionOf(offset).line;
  };
}

/** Reads each source at most once. */
export function locatorAt(root: string): (rule: Rule) => Whereabouts {
  const declarationsIn = memoised((file: string) => declarationLines(readSource(path.resolve(root, file))));
  const sentencesIn = memoised((file: string): Readonly<Record<string, number>> | undefined => {
    const bytes = readSource(path.resolve(root, file));
    if (!bytes) return undefined;
    const key = { subject: `sentences ${path.resolve(root, file)}`, sources: [bytes] };
    return JSON.parse(cached(key, () => Buffer.from(JSON.stringify(sentenceLines(file, bytes)))).toString());
  });

  return ({ id, source }) => {
    if (source.origin === "builtin") return {};
    if (source.origin === "declared") {
      const file = source.file ?? POLICY_DOCUMENT;
      return { file, line: declarationsIn(file)(source.file === undefined ? id : localId(id)) };
    }
    const lines = sentencesIn(source.file);
    const line = lines?.[source.digest];
    if (typeof line === "number") return { file: source.file, line };
    return { file: source.file, drift: driftOf(source.file, lines ? "source_changed" : "source_missing") };
  };
}
