// What becomes of the rules whose source file has moved, or is absent.
import { groupBy, maxBy, unique } from "../../base/collections.ts";
import { digestOf } from "../../base/digest.ts";
import { baseName, segmentsOf } from "../../base/paths.ts";
import type { ProjectFiles } from "../../base/project-files.ts";
import { sourceAbsent } from "../../diagnostics/catalogue/drift.ts";
import { type Checked, startOf } from "../../diagnostics/diagnostic.ts";
import type { Stored } from "../../frontend/layers/document.ts";
import { inCanonicalOrder, type LowerEntry } from "../../frontend/lower-policy.ts";
import type { PolicyDocument } from "../../ir/document.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import { folderLayer, folderOf, localId, qualifiedId } from "../../ir/layer.ts";
import { specOf } from "../../ir/rule-spec.ts";
import type { Rule } from "../../ir/rule.ts";
import { withRenamedRules } from "./amend.ts";
import { type AdoptedRule, isAdopted } from "./candidates.ts";
import type { InstructionFile } from "./instruction-files.ts";
import type { Prose } from "./review.ts";

// When a folder is moved, the rules that were adopted from its instruction files move with it.

function sharedEnding(a: string, b: string): number {
  const [first, second] = [segmentsOf(a).reverse(), segmentsOf(b).reverse()];
  return first.findIndex((segment, at) => segment !== second[at]);
}

/** The file that `path` moved to: of those with its name, the one with most of its sentences, then the closest path. */
function successorOf(
  path: string,
  rules: readonly AdoptedRule[],
  free: readonly InstructionFile[],
): InstructionFile | undefined {
  const sameName = free.filter(
    (file) => baseName(file.path) === baseName(path) && file.folder !== folderOf(rules[0]?.layer ?? ""),
  );
  const scored = sameName.map((file) => {
    const digests = new Set(file.sentences().map(({ text }) => digestOf(text)));
    return { file, kept: rules.filter(({ source }) => digests.has(source.digest)).length };
  });
  const best = maxBy(scored, ({ file, kept }) => kept * 1000 + sharedEnding(file.path, path));
  return best?.kept ? best.file : undefined;
}

/** Maps each missing source of adopted rules to the file that it moved to. */
function successorsOf(rules: readonly Rule[], files: readonly InstructionFile[]): Map<string, InstructionFile> {
  const byFile = groupBy(rules.filter(isAdopted), ({ source }) => source.file);
  const present = new Set(files.map(({ path }) => path));
  const free = new Set(files.filter(({ path }) => !byFile.has(path)));
  const successors = new Map<string, InstructionFile>();
  for (const [path, own] of byFile) {
    // Rules of the root never move: they apply everywhere, and a folder would narrow them.
    const successor =
      present.has(path) || folderOf(own[0]?.layer ?? "") === "" ? undefined : successorOf(path, own, [...free]);
    if (successor && free.delete(successor)) successors.set(path, successor);
  }
  return successors;
}

export interface MovedRules {
  readonly document: PolicyDocument;
  /** Maps the old id of each moved rule to its new id. */
  readonly renamed: ReadonlyMap<string, string>;
}

export function followMovedFolders(document: PolicyDocument, prose: Prose, lowerEntry: LowerEntry): MovedRules {
  const { policy, dismissed, comments } = document;
  const successors = successorsOf(policy.rules, prose.files);
  const renamed = new Map<string, string>();
  if (successors.size === 0) return { document, renamed };

  const taken = new Set(policy.rules.map(({ id }) => id));
  const digests = new Map(prose.found.map(({ rule }) => [`${rule.source.file} ${rule.id}`, rule.source.proposal]));
  const movedTo = <Old extends { id: string; proposal?: string }>({ path, folder }: InstructionFile, old: Old): Old => {
    const id = qualifiedId(folderLayer(folder), localId(old.id));
    return { ...old, id, file: path, proposal: digests.get(`${path} ${id}`) ?? old.proposal };
  };
  const rules = policy.rules.map((rule) => {
    const successor = isAdopted(rule) && successors.get(rule.source.file);
    if (!successor || !isAdopted(rule)) return rule;
    const { id, ...source } = movedTo(successor, { ...rule.source, id: rule.id });
    const entry = { spec: { ...specOf(rule), id: localId(id) }, layer: folderLayer(successor.folder), source };
    const moved = !taken.has(id) && lowerEntry({ ...entry, spanOf: () => rule.span ?? startOf(source.file) }).value;
    if (moved) renamed.set(rule.id, id);
    return moved || rule;
  });
  const followed = {
    policy: { ...policy, rules: inCanonicalOrder(rules) },
    dismissed: dismissed.map((each) => {
      const successor = successors.get(each.file);
      return successor ? movedTo(successor, each) : each;
    }),
    comments: withRenamedRules(comments, renamed),
  };
  return { document: followed, renamed };
}

// An absent source is not treated as empty: a build may simply have left it out.

/** Reports each absent source of policy.yaml. With `prunes`, it removes the rules adopted from one instead. */
export function checkAbsentSources(
  document: PolicyDocument,
  { stored, prose, files }: { stored: Stored; prose: Prose; files: ProjectFiles },
  prunes: boolean,
): Checked<PolicyDocument> {
  // A rule is not an orphan if its sentence has moved to another file.
  const extractedSet = new Set(prose.found.map(({ rule }) => rule.source.proposal));
  const orphans = document.policy.rules
    .filter(isAdopted)
    .filter(({ source }) => !extractedSet.has(source.proposal ?? "") && !files.has(source.file));
  if (prunes) {
    const pruned = new Set<unknown>(orphans);
    const rules = document.policy.rules.filter((rule) => !pruned.has(rule));
    return { value: { ...document, policy: { ...document.policy, rules } }, diagnostics: [] };
  }

  const isRemovedOnPurpose = (path: string): boolean =>
    files.removes?.(path) || files.repository?.()?.tracks(path) === false;
  const declaring = stored.layers.flatMap(({ layer }) => layer.file ?? []);
  const named = unique([...declaring, ...orphans.map(({ source }) => source.file)]);
  const absent = named.filter((path) => !files.has(path) && !isRemovedOnPurpose(path));
  return { value: document, diagnostics: absent.map((file) => sourceAbsent({ file }, startOf(POLICY_DOCUMENT))) };
}
