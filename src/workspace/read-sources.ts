// Reads a project's sources in memory, and writes nothing.
import { BACK_END } from "../../targets/back-end.ts";
import { describeRule } from "../backend/describe.ts";
import { quoted } from "../base/text.ts";
import { compile, type CompileSettings } from "../compile.ts";
import { hasErrors } from "../diagnostics/diagnostic.ts";
import type { PlacedDiagnostic } from "../diagnostics/place.ts";
import { type LowerEntry, lowerPolicy } from "../frontend/lower-policy.ts";
import { sourcesOfCandidates } from "../frontend/manifest.ts";
import { readProject } from "../frontend/read-project.ts";
import { projectFilesAt } from "../io/project-files.ts";
import { CANDIDATES } from "../ir/files.ts";
import { activeRules, type Policy } from "../ir/policy.ts";
import type { Rule } from "../ir/rule.ts";
import {
  candidateReporter,
  type CompileReport,
  compileReportOf,
  type FoundCandidate,
  placedIn,
} from "./compile-report.ts";
import { withLocalLayers } from "./load/stored-policy.ts";

/** Reads the policy that `sync` would store now, without analysing it. `policy` is undefined after an error. */
export function readSources(
  root: string,
  files = projectFilesAt(root),
): { policy?: Policy; lowerEntry: LowerEntry; diagnostics: readonly PlacedDiagnostic[] } {
  const project = readProject(files);
  const lowered = lowerPolicy(project.value.declared);
  const { policy, lowerEntry } = lowered.value;
  const diagnostics = [...project.diagnostics, ...lowered.diagnostics];
  return { policy: hasErrors(diagnostics) ? undefined : policy, lowerEntry, diagnostics: placedIn(files, diagnostics) };
}

export interface DescribedRule {
  readonly rule: Rule;
  /** The rule in words. */
  readonly summary: string;
  /** Present if the rule is not adopted yet. */
  readonly candidate?: FoundCandidate;
}

export interface RulesAndCandidates {
  readonly outcome: CompileReport;
  /** What the sources give today, with the built-in and personal layers. */
  readonly policy: Policy;
  /** The policy's active rules, and then each candidate that `adopt` would offer. */
  readonly rules: readonly DescribedRule[];
}

/** Compiles the project in memory. It neither reads nor writes a cache. */
export async function readRulesAndCandidates(
  root: string,
  onPhase?: CompileSettings["onPhase"],
): Promise<RulesAndCandidates> {
  const files = projectFilesAt(root);
  const compilation = compile(files, BACK_END, { sources: sourcesOfCandidates(files, CANDIDATES), onPhase });
  const policy = withLocalLayers(compilation.document.policy);
  const described = (rule: Rule): DescribedRule => ({ rule, summary: describeRule(rule, quoted) });
  const report = candidateReporter(files, compilation.stale);
  const candidates = [...compilation.candidates, ...compilation.doubtful].map((each) => {
    return { ...described(each.rule), candidate: report(each) };
  });
  return {
    outcome: compileReportOf(compilation, files),
    policy,
    rules: [...activeRules(policy).map(described), ...candidates],
  };
}
