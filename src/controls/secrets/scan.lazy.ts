import path from "node:path";
import { compareText, unique, uniqueBy } from "../../base/collections.ts";
import { Failure } from "../../base/failure.ts";
import { segmentsOf } from "../../base/paths.ts";
import { sourceFile } from "../../base/source.ts";
import { quoted } from "../../base/words.ts";
import type { SecretWaiver } from "../../ir/settings.ts";
import { matchesGlob } from "../../patterns/glob.ts";
import { parseGlob } from "../../patterns/parse-glob.ts";
import { type Content, contentsInIndex, contentsOnDisk } from "./contents.ts";
import { type Secret, secretsIn } from "./detect.ts";
import type { Selection } from "./selection.ts";

export interface Finding extends Secret {
  /** Relative to the project. */
  readonly file: string;
}

export interface Scan {
  readonly scanned: number;
  readonly findings: readonly Finding[];
  readonly waived: readonly (Finding & { readonly reason: string })[];
  /** These were not scanned, and no waiver covers them. */
  readonly too_large: readonly string[];
}

type Covers = (file: string, fingerprint?: string) => boolean;

function coverOf(waiver: SecretWaiver): Covers {
  const glob = waiver.path === undefined ? undefined : parseGlob(waiver.path, { folder: "" });
  if (glob?.fault) throw new Failure("invalid_waiver", `${quoted("waive_secrets")}: ${glob.fault.message}`);
  return (file, fingerprint) =>
    (waiver.fingerprint === undefined || waiver.fingerprint === fingerprint) &&
    (!glob || matchesGlob(glob.value, { project: segmentsOf(file.normalize("NFC")), ignoresCase: false }));
}

/** Keys are ASCII, so with the zero bytes gone they read the same in UTF-16, or inside a binary file. */
function textOf(bytes: Buffer): string {
  return sourceFile("", bytes.toString().replaceAll("\0", "")).text;
}

function* contentsOf({ staged, unstaged }: Selection, more: readonly Content[]): Generator<Content> {
  yield* contentsOnDisk(unstaged);
  yield* contentsInIndex(staged);
  yield* more;
}

export async function scan(
  root: string,
  selection: Selection,
  waivers: readonly SecretWaiver[],
  more: readonly Content[] = [],
): Promise<Scan> {
  const covers = waivers.map(coverOf);
  const waiverOf: (...what: Parameters<Covers>) => SecretWaiver | undefined = (file, fingerprint) =>
    waivers[covers.findIndex((each) => each(file, fingerprint))];

  const scanned = new Set<string>();
  const tooLarge: string[] = [];
  const found: Finding[] = [];
  for (const content of contentsOf(selection, more)) {
    const file = path.relative(root, content.file).split(path.sep).join("/");
    if (!content.bytes) tooLarge.push(file);
    else {
      scanned.add(file);
      for (const secret of await secretsIn(file, textOf(content.bytes))) found.push({ file, ...secret });
    }
  }

  const all = uniqueBy(found, ({ file, line, fingerprint }) => `${file}:${line}:${fingerprint}`)
    .toSorted((a, b) => compareText(a.file, b.file) || a.line - b.line)
    .map((finding) => ({ finding, waiver: waiverOf(finding.file, finding.fingerprint) }));
  return {
    scanned: scanned.size,
    findings: all.flatMap(({ finding, waiver }) => (waiver ? [] : finding)),
    waived: all.flatMap(({ finding, waiver }) => (waiver ? { ...finding, reason: waiver.reason } : [])),
    too_large: unique(tooLarge).filter((file) => !waiverOf(file)),
  };
}
