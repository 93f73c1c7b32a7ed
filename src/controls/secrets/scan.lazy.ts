import { compareText, unique, uniqueBy } from "../../base/collections.ts";
import { UserError } from "../../base/errors.ts";
import { segmentsOf } from "../../base/paths.ts";
import { sourceFile } from "../../base/source.ts";
import { quoted } from "../../base/text.ts";
import { relativePath } from "../../io/files.ts";
import type { SecretWaiver } from "../../ir/settings.ts";
import { matchesGlob } from "../../patterns/glob.ts";
import { parseGlob } from "../../patterns/parse-glob.ts";
import { type FileContent, contentsOf } from "./contents.ts";
import { type Secret, secretsIn } from "./detect.ts";
import { chunksOf } from "./chunks.ts";
import type { ScanTarget } from "./selection.ts";

export interface SecretFinding extends Secret {
  /** Relative to the project. */
  readonly file: string;
  /** The commit that added it, if one has. */
  readonly commit?: string;
}

export interface Scan {
  readonly scanned: number;
  readonly findings: readonly SecretFinding[];
  readonly waived: readonly (SecretFinding & { readonly reason: string })[];
  /** Files that were too large to scan, and that no waiver covers. */
  readonly too_large: readonly string[];
}

type Covers = (file: string, fingerprint?: string) => boolean;

function coverOf(waiver: SecretWaiver): Covers {
  const glob = waiver.path === undefined ? undefined : parseGlob(waiver.path, { folder: "" });
  if (glob?.error) throw new UserError("invalid_waiver", `${quoted("waive_secrets")}: ${glob.error.message}`);
  return (file, fingerprint) =>
    (waiver.fingerprint === undefined || waiver.fingerprint === fingerprint) &&
    (!glob || matchesGlob(glob.value, { project: segmentsOf(file.normalize("NFC")), ignoresCase: false }));
}

async function secretsInContent({ file, bytes = Buffer.alloc(0) }: FileContent): Promise<Secret[]> {
  const secrets: Secret[] = [];
  for (const { text, linesBefore } of chunksOf(bytes)) {
    const found = await secretsIn(file, sourceFile("", text).text);
    for (const secret of found) secrets.push({ ...secret, line: secret.line + linesBefore });
  }
  return secrets;
}

/** Keeps the findings whose secret was in none of the change's files beforehand. */
async function addedBy({ before }: ScanTarget, findings: readonly SecretFinding[]): Promise<SecretFinding[]> {
  if (findings.length === 0) return [];
  const old = new Set<string>();
  for (const content of contentsOf(before())) {
    for (const { fingerprint } of await secretsInContent(content)) old.add(fingerprint);
  }
  return findings.filter(({ fingerprint }) => !old.has(fingerprint));
}

/** Finds the secrets that `changes` add. `more` is extra text, in no file, to scan with each change. */
export async function scan(
  root: string,
  changes: readonly ScanTarget[],
  waivers: readonly SecretWaiver[],
  more: readonly FileContent[] = [],
): Promise<Scan> {
  const covers = waivers.map(coverOf);
  const waiverOf = (file: string, fingerprint?: string): SecretWaiver | undefined =>
    waivers[covers.findIndex((each) => each(file, fingerprint))];

  const scanned = new Set<string>();
  const tooLarge: string[] = [];
  const added: SecretFinding[][] = [];
  for (const change of changes) {
    const found: SecretFinding[] = [];
    for (const contents of [contentsOf(change.after), more]) {
      for (const content of contents) {
        const file = relativePath(root, content.file);
        if (content.bytes) scanned.add(file);
        else tooLarge.push(file);
        for (const secret of await secretsInContent(content)) found.push({ file, ...secret, commit: content.commit });
      }
    }
    added.push(await addedBy(change, found));
  }

  const all = uniqueBy(added.flat(), ({ file, line, fingerprint }) => `${file}:${line}:${fingerprint}`)
    .toSorted((a, b) => compareText(a.file, b.file) || a.line - b.line)
    .map((finding) => ({ finding, waiver: waiverOf(finding.file, finding.fingerprint) }));
  return {
    scanned: scanned.size,
    findings: all.flatMap(({ finding, waiver }) => (waiver ? [] : finding)),
    waived: all.flatMap(({ finding, waiver }) => (waiver ? { ...finding, reason: waiver.reason } : [])),
    too_large: unique(tooLarge).filter((file) => !waiverOf(file)),
  };
}
