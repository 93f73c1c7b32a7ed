// The commands that write. Each is a compilation with one step of its own.
import { exampleStoppedBy } from "../../analysis/candidates.ts";
import { findConflicts } from "../../analysis/conflicts.ts";
import { planChanges } from "../../backend/plan.ts";
import { uniqueBy } from "../../base/collections.ts";
import { hasErrors } from "../../diagnostics/diagnostic.ts";
import { showRequest } from "../../engine/show-request.ts";
import { readManifest, sourcesOfCandidates } from "../../frontend/manifest.ts";
import { readProject } from "../../frontend/read-project.ts";
import {
  adopting,
  candidatesNamed,
  dropping,
  type HeldBack,
  holdBack,
  withAction,
} from "../../instructions/adoption/amend.ts";
import type { Candidate } from "../../instructions/adoption/candidates.ts";
import type { Review } from "../../instructions/adoption/review.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import type { Action } from "../../ir/action.ts";
import type { Conflict } from "../../ir/decision.ts";
import type { PolicyDocument } from "../../ir/document.ts";
import { AGENTS_FILE, CANDIDATES, MANIFEST, OUR_FOLDER, PACKS_FOLDER } from "../../ir/files.ts";
import { type CompileReport, placedIn } from "../compile-report.ts";
import { type Progress, syncProject, type SyncSettings } from "../sync-project.ts";
import { planAndWrite } from "../write-plan.ts";

export function sync(root: string, settings: SyncSettings): Promise<CompileReport> {
  return syncProject(root, settings);
}

export interface AdoptSettings extends Progress {
  /** With none, every candidate that is not doubtful is taken. */
  readonly ids?: readonly string[];
  /** Skip a conflicting candidate, instead of failing the whole adoption. */
  readonly holdsBack?: boolean;
  /** An instruction file, or a file of candidates. */
  readonly from?: string;
  readonly action?: Action;
}

export interface Adoption extends CompileReport {
  readonly adopted: readonly string[];
  readonly heldBack: readonly (Conflict & { readonly id: string })[];
}

/** The instruction files to read. Candidates are extracted anew, so none is adopted from an outdated sentence. */
function sourcesToAdoptFrom(root: string, from = CANDIDATES): readonly string[] {
  const files = projectFilesAt(root);
  return /\.ya?ml$/.test(from) && (from === CANDIDATES || files.has(from)) ? sourcesOfCandidates(files, from) : [from];
}

export interface CandidateListing extends CompileReport {
  /** For the id of a candidate, a request that it would stop, in words. */
  readonly examples: ReadonlyMap<string, string>;
}

/** What `adopt` would offer. */
export async function findCandidates(root: string, { from, onPhase }: AdoptSettings): Promise<CandidateListing> {
  const examples = new Map<string, string>();
  const amend = ({ document, candidates, doubtful }: Review): PolicyDocument => {
    for (const { rule } of [...candidates, ...doubtful]) {
      const example = exampleStoppedBy(rule);
      if (example) examples.set(rule.id, showRequest(example));
    }
    return document;
  };
  const outcome = await syncProject(root, { sources: sourcesToAdoptFrom(root, from), check: true, amend, onPhase });
  return { ...outcome, examples };
}

export async function adopt(root: string, settings: AdoptSettings): Promise<Adoption> {
  const { ids, holdsBack, from, action, onPhase } = settings;
  let taken: readonly Candidate[] = [];
  let held: readonly HeldBack[] = [];
  const amend = (reviewed: Review): PolicyDocument => {
    const named = ids ? candidatesNamed(reviewed, ids) : reviewed.candidates;
    const wanted = action ? named.map((candidate) => withAction(candidate, action)) : named;
    held = holdsBack ? holdBack(reviewed.document, wanted, findConflicts) : [];
    const out = new Set(held.map(({ candidate }) => candidate));
    taken = wanted.filter((candidate) => !out.has(candidate));
    return adopting(reviewed.document, taken);
  };
  const sources = sourcesToAdoptFrom(root, from);
  const outcome = await syncProject(root, { sources, writesCandidates: from === undefined, amend, onPhase });
  return {
    ...outcome,
    adopted: outcome.changes.length > 0 ? taken.map(({ rule }) => rule.id) : [],
    heldBack: held.map(({ candidate, conflict }) => ({ id: candidate.rule.id, ...conflict })),
  };
}

export function drop(root: string, ids: readonly string[], progress: Progress): Promise<CompileReport> {
  const amend = (reviewed: Review): PolicyDocument => dropping(reviewed, ids);
  return syncProject(root, { ...progress, sources: sourcesToAdoptFrom(root), writesCandidates: true, amend });
}

export interface Ejection extends Pick<CompileReport, "diagnostics" | "changes"> {
  /** The sources and the stored files, which are kept. */
  readonly left: readonly string[];
}

function sourcesLeft(root: string): string[] {
  const files = projectFilesAt(root);
  const declaring = readProject(files).value.declared.layers.flatMap(({ layer }) => layer.file ?? []);
  const folders = [PACKS_FOLDER, OUR_FOLDER].filter((folder) => files.has(folder)).map((folder) => `${folder}/`);
  return [...declaring.filter((file) => !folders.some((folder) => file.startsWith(folder))), ...folders];
}

/** Removes everything that was generated. It does not compile, so it works on a broken policy too. */
export async function eject(root: string): Promise<Ejection> {
  const { plan, diagnostics } = await planAndWrite(root, () => {
    const files = projectFilesAt(root);
    const manifest = readManifest(files);
    const previous = uniqueBy([...manifest.value, { path: AGENTS_FILE, kind: "block" } as const], ({ path }) => path);
    const planned = planChanges(files, { stored: {}, outputs: [], previous, keepsOthers: false });
    const changes = planned.value.changes.filter(({ path }) => path !== MANIFEST || files.has(MANIFEST));
    const errors = [...manifest.diagnostics, ...planned.diagnostics];
    return { plan: hasErrors(errors) ? undefined : { changes }, diagnostics: placedIn(files, errors) };
  });
  return { diagnostics, changes: plan?.changes ?? [], left: sourcesLeft(root) };
}
