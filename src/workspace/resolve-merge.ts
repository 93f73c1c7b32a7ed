// Resolves git conflicts in the generated files and the generated block. Conflicts in a person's text are left alone.
import { BACK_END } from "../../targets/back-end.ts";
import { writeProposals } from "../../targets/policy-yaml/document.ts";
import { mergeOwned, manifestText } from "../backend/plan.ts";
import { baseName } from "../base/paths.ts";
import {
  changeOf,
  type FileChange,
  type MergeStages,
  type ProjectFiles,
  type SavedFile,
} from "../base/project-files.ts";
import { type SourceFile, sourceFile } from "../base/source.ts";
import { mapSides, mergeByKey, type Sides } from "../base/three-way.ts";
import { type Checked, hasErrors } from "../diagnostics/diagnostic.ts";
import { NOTHING_STORED, readDocument } from "../frontend/layers/document.ts";
import { parseManifest } from "../frontend/manifest.ts";
import { lockText, readPins } from "../frontend/packs.ts";
import { NO_PROPOSALS, parseProposals } from "../instructions/proposals/stored.ts";
import { mergeDocuments } from "../frontend/upkeep/merge-document.ts";
import { findBlock } from "../ir/agents-block.ts";
import { MANIFEST, PACKS_LOCK, POLICY_DOCUMENT, PROPOSALS } from "../ir/files.ts";

type Resolver = (path: string, stages: MergeStages) => string | undefined;

/** Reads the three stages of a file, and gives its merged text. Undefined where a stage is invalid or they conflict. */
function threeWay<T>(
  parse: (file: SourceFile) => Checked<T>,
  absent: T,
  merge: (sides: Sides<T>) => string | undefined,
): Resolver {
  return (path, { base, ours, theirs }) => {
    const read = mapSides({ base, ours, theirs }, (text) =>
      text === undefined ? { value: absent, diagnostics: [] } : parse(sourceFile(path, text)),
    );
    const isValid = Object.values(read).every(({ diagnostics }) => !hasErrors(diagnostics));
    return isValid ? merge(mapSides(read, ({ value }) => value)) : undefined;
  };
}

const STORED_FILES: Readonly<Record<string, Resolver>> = {
  [POLICY_DOCUMENT]: threeWay(readDocument, NOTHING_STORED, (sides) => {
    const document = mergeDocuments(sides);
    return document && BACK_END.writeDocument(document);
  }),
  [MANIFEST]: threeWay(parseManifest, [], ({ ours, theirs }) => manifestText(mergeOwned([...ours, ...theirs]))),
  [PACKS_LOCK]: threeWay(readPins, [], (sides) => {
    const pins = mergeByKey(sides, ({ path }) => path);
    return pins && lockText(pins);
  }),
  [PROPOSALS]: threeWay(parseProposals, NO_PROPOSALS, (sides) => {
    const proposals = mergeByKey(
      mapSides(sides, (side) => side.proposals),
      (each) => JSON.stringify(each),
    );
    const rejected = mergeByKey(
      mapSides(sides, (side) => side.rejected),
      ({ proposal }) => proposal,
      () => true,
    );
    return proposals && rejected && writeProposals({ proposals, rejected });
  }),
};

/** Git's default style, and `diff3`, which also shows the base. */
const CONFLICT = /^<{7} .*\r?\n([^]*?)(?:^\|{7} [^]*?)?^={7}\r?\n([^]*?)^>{7} .*(?:\r?\n|$)/gm;

/** Takes our side of each conflict, if the two sides differ only inside the block, which is then written afresh. */
function resolveBlock({ saved }: SavedFile): string | undefined {
  const [ours, theirs] = [saved.replace(CONFLICT, "$1"), saved.replace(CONFLICT, "$2")];
  const outsideBlock = (text: string): string | undefined => {
    const block = findBlock(text);
    if (block.state === "damaged") return undefined;
    return (block.state === "found" ? text.slice(0, block.start).trimEnd() + text.slice(block.end) : text).trimEnd();
  };
  return outsideBlock(ours) !== undefined && outsideBlock(ours) === outsideBlock(theirs) ? ours : undefined;
}

/** The changes that resolve the conflicts. A file whose markers a person has removed is left as it is. */
export function resolveMerge(files: ProjectFiles): FileChange[] {
  const repository = files.repository?.();
  return (repository?.unmerged ?? []).flatMap((path) => {
    const resolve = STORED_FILES[path];
    const file = resolve || baseName(path).endsWith(".md") ? files.read(path) : undefined;
    if (!repository || !file || file.error || !/^<{7} /m.test(file.text)) return [];
    const hasBlock = /policy\\?_system/.test(file.text);
    const resolved = resolve ? resolve(path, repository.stagesOf(path)) : hasBlock ? resolveBlock(file) : undefined;
    return resolved === undefined ? [] : changeOf(path, file, resolved);
  });
}
