import validate from "../../grammar/packs-lock.schema.json?validator";
import { sortedBy } from "../base/collections.ts";
import { fullDigestOf } from "../base/digest.ts";
import { baseName, pathWithin } from "../base/paths.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import type { SourceFile } from "../base/source.ts";
import { invalidValue } from "../diagnostics/catalogue/declarations.ts";
import { packEdited, packMissing } from "../diagnostics/catalogue/packs.ts";
import { type Checked, type Diagnostic, startOf } from "../diagnostics/diagnostic.ts";
import { SCHEMA_VERSION } from "../ir/document.ts";
import { PACKS_LOCK, POLICY_FILE } from "../ir/files.ts";
import type { Pin } from "../ir/pin.ts";
import { findFrontmatter } from "./data/frontmatter.ts";
import { readStored } from "./data/versioned.ts";
import { readYaml } from "./data/yaml.ts";

/** Whether a pack can be kept at this path: inside the project, and outside git's own folder. */
export function isPackFolder(path: string): boolean {
  return path.split(/[\\/]/).every((segment) => !/^(?:\.{0,2}|\.git|[a-z]:)$/i.test(segment));
}

export function readPins(file: SourceFile): Checked<readonly Pin[]> {
  const { value, diagnostics } = readStored<{ packs: readonly Pin[] }>(file, validate);
  const { packs = [] } = value.value;
  const misplaced = packs.flatMap(({ path }, index) =>
    isPackFolder(path)
      ? []
      : invalidValue(
          { key: "path", problem: "must be a folder inside the project" },
          value.spanOf(["packs", index, "path"]),
        ),
  );
  return { value: misplaced.length === 0 ? packs : [], diagnostics: [...diagnostics, ...misplaced] };
}

export function lockText(pins: readonly Pin[]): string {
  const lock = { schema_version: SCHEMA_VERSION, packs: sortedBy(pins, ({ path }) => path) };
  return `${JSON.stringify(lock, undefined, 2)}\n`;
}

/** The content of a file that a formatter does not change: the frontmatter's data, and the words of the prose. */
function meaningOf(file: SourceFile): unknown {
  const frontmatter = findFrontmatter(file.text);
  const data = frontmatter === "unclosed" ? undefined : readYaml(file, frontmatter).value;
  if (frontmatter === "unclosed" || !data) return file.text;
  const prose = file.text.slice(frontmatter.bodyStart).replace(/^[\s>]*\d+[.)] /gm, "");
  return [data.value, prose.match(/[\p{L}\p{N}]+/gu)];
}

function digestBy(contentOf: (file: SourceFile) => unknown, policies: readonly SourceFile[]): string {
  return fullDigestOf(
    JSON.stringify(sortedBy(policies, ({ path }) => path).map((file) => [file.path, contentOf(file)])),
  );
}

/** The digest of a pack's meaning. The files' paths must be relative to the pack. */
export function packDigest(policies: readonly SourceFile[]): string {
  return digestBy(meaningOf, policies);
}

/** Whether a pack matches its pin. A lock file from version 0.1 holds a digest of the exact texts instead. */
export function isAsPinned({ digest }: Pin, policies: readonly SourceFile[]): boolean {
  return digest === packDigest(policies) || digest === digestBy(({ text }) => text, policies);
}

export function policiesOfPack({ path: folder }: Pick<Pin, "path">, files: ProjectFiles): string[] {
  return files.below(folder).filter((path) => baseName(path) === POLICY_FILE);
}

/** The installed policy files of a pack, with paths relative to the pack. */
export function installedSources(pin: Pin, files: ProjectFiles): SourceFile[] {
  return policiesOfPack(pin, files)
    .toSorted()
    .map((path) => ({ path: pathWithin(pin.path, path) ?? path, text: files.read(path)?.text ?? "" }));
}

export function verifyPack(pin: Pin, files: ProjectFiles): Diagnostic[] {
  const policies = installedSources(pin, files);
  if (!policies[0]) return [packMissing(pin, startOf(PACKS_LOCK))];
  return isAsPinned(pin, policies) ? [] : [packEdited(pin, startOf(`${pin.path}/${policies[0].path}`))];
}
