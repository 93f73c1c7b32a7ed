import { analyse, type Analysis } from "./analysis/analyse.ts";
import { checkDelivery } from "./backend/delivery.ts";
import { type BackEnd, generate, type Generated, storedFiles } from "./backend/generate.ts";
import { type Plan, planChanges } from "./backend/plan.ts";
import { filesAfter, type ProjectFiles } from "./base/project-files.ts";
import { type Diagnostic, hasErrors } from "./diagnostics/diagnostic.ts";
import { readManifest } from "./frontend/manifest.ts";
import { type MovedTarget, movedTargets, reportMovedTarget } from "./frontend/upkeep/moved-targets.ts";
import type { Removal } from "./frontend/upkeep/removals.ts";
import { reportStale } from "./instructions/adoption/drift.ts";
import { type Review, review } from "./instructions/adoption/review.ts";
import type { PolicyDocument, PolicyTest } from "./ir/document.ts";
import { GITIGNORE } from "./ir/files.ts";
import { type ReadOptions, readPolicy } from "./read-policy.ts";

export interface CompileSettings extends ReadOptions {
  /** The targets to generate, in place of the policy's. The outputs of other targets are left as they are. */
  readonly targets?: readonly string[];
  /** Where the outputs go, if not into the project. */
  readonly destination?: ProjectFiles;
  readonly writesCandidates?: boolean;
  /** Adopts or drops candidates. It is called only if the sources are valid. */
  readonly amend?: (reviewed: Review) => PolicyDocument;
  readonly onPhase?: (doing: string) => void;
}

/** The result of each later phase is absent if an error stopped the run before that phase. */
export interface Compilation extends Review {
  readonly tests: readonly PolicyTest[];
  readonly removed: readonly Removal[];
  readonly moved?: readonly MovedTarget[];
  readonly analysis?: Analysis;
  readonly generated?: Generated;
  readonly plan?: Plan;
  readonly diagnostics: readonly Diagnostic[];
}

/** Runs the phases in order. It reads through `files`, and writes nothing. */
export function compile(files: ProjectFiles, backEnd: BackEnd, settings: CompileSettings = {}): Compilation {
  const { sources = [], targets = [], destination = files, writesCandidates, amend, onPhase } = settings;

  onPhase?.("Reading the sources");
  const read = readPolicy(files, settings);
  const { tests, removed, prose } = read.value;
  const manifest = readManifest(destination);
  const first = review(read.value.document, prose);
  const errors = [...read.diagnostics, ...manifest.diagnostics];
  if (hasErrors(errors)) return { ...first, stale: [], tests, removed, diagnostics: errors };

  onPhase?.("Checking the rules");
  const reviewed = amend ? review(amend(first), prose) : first;
  const analysis = analyse(reviewed.document.policy, (path) => files.has(path));
  const moved = movedTargets(reviewed.document.policy.rules, files);
  const findings = [
    ...errors,
    ...reviewed.stale.map(reportStale),
    ...moved.map(reportMovedTarget),
    ...analysis.diagnostics,
  ];
  const checked = { ...reviewed, tests, removed, moved, analysis };
  if (hasErrors(findings)) return { ...checked, diagnostics: findings };

  onPhase?.("Generating the targets");
  const { document } = reviewed;
  const generated = generate(document.policy, backEnd, files, targets);
  const candidates = writesCandidates ? { rules: reviewed.candidates.map(({ rule }) => rule), sources } : undefined;
  const stored = storedFiles(destination, backEnd, document, candidates);
  const { outputs } = generated;
  const plan = planChanges(destination, {
    stored: stored.value,
    outputs,
    previous: manifest.value,
    keepsOthers: targets.length > 0,
  });
  const delivery = checkDelivery(
    generated,
    document.policy,
    filesAfter(destination, plan.value.changes),
    GITIGNORE in stored.value,
  );
  const diagnostics = [...findings, ...stored.diagnostics, ...plan.diagnostics, ...delivery.diagnostics];
  return {
    ...checked,
    generated: delivery.value,
    plan: hasErrors(diagnostics) ? undefined : plan.value,
    diagnostics,
  };
}
