// The read-only commands: `list`, `validate` and `test`.
import { BACK_END } from "../../../targets/back-end.ts";
import { runTests, type TestRun } from "../../analysis/run-tests.ts";
import { describeRule } from "../../backend/describe.ts";
import type { Enforcement } from "../../backend/target.ts";
import { unique } from "../../base/collections.ts";
import { folderName } from "../../base/paths.ts";
import type { ProjectFiles } from "../../base/project-files.ts";
import { quoted } from "../../base/text.ts";
import { type Compilation, compile, type CompileSettings } from "../../compile.ts";
import { pendingCandidate } from "../../diagnostics/catalogue/drift.ts";
import { reasonOf } from "../../engine/explain.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import type { Action } from "../../ir/action.ts";
import { shownSource } from "../../ir/decision.ts";
import { isLocalLayer, layerOfId, PROJECT } from "../../ir/layer.ts";
import { activeRules } from "../../ir/policy.ts";
import type { Rule, RuleKind, RuleSource } from "../../ir/rule.ts";
import { mergeSettings, type Settings } from "../../ir/settings.ts";
import { locatorAt } from "../load/locate.ts";
import { lineFinder, type CompileReport, compileReportOf, staleRulesOf } from "../compile-report.ts";
import { withPersonalBytes } from "../load/policy-bytes.ts";
import { withLocalLayers } from "../load/stored-policy.ts";

export interface ListedRule {
  readonly id: string;
  readonly layer: string;
  readonly kind: RuleKind;
  readonly action: Action;
  readonly priority: number;
  /** The rule in words. */
  readonly summary: string;
  readonly reason: string;
  readonly origin: RuleSource["origin"];
  /** `file:line`, as a decision gives it. */
  readonly source: string;
  readonly stale: boolean;
  readonly stale_reason: string;
  readonly waived: boolean;
  /** By the name of each target that is generated. Empty for a rule that no target is given. */
  readonly enforcement: Readonly<Record<string, Enforcement>>;
}

export interface PolicyListing extends CompileReport {
  readonly name: string | undefined;
  /** The merged settings of every layer, including the personal one. */
  readonly settings: Settings;
  readonly rules: readonly ListedRule[];
  readonly targets: readonly { readonly name: string; readonly caveat: string }[];
}

export interface Validation extends CompileReport {
  readonly tests: Omit<TestRun, "failures"> & { readonly failed: number };
  /** The folders in which a change may alter the result. */
  readonly folders: () => readonly string[];
}

type Progress = Pick<CompileSettings, "onPhase">;

function ruleLister(
  root: string,
  files: ProjectFiles,
  compilation: Compilation,
  inForce: ReadonlySet<Rule>,
): (rule: Rule) => ListedRule {
  const [lineOf, locate] = [lineFinder(files), locatorAt(root)];
  const drifts = new Map(staleRulesOf(compilation).map(({ rule, detail }) => [rule, detail]));
  const unplaced = new Set(compilation.stale.map(({ rule }) => rule.id));
  return (rule: Rule): ListedRule => {
    const { id, kind, action, priority, source, span } = rule;
    const isLocal = isLocalLayer(rule.layer);
    const location = isLocal
      ? locate(rule)
      : { file: source.file ?? span?.file, line: unplaced.has(id) ? undefined : lineOf(span) };
    const emissions = isLocal || !inForce.has(rule) ? [] : (compilation.generated?.emissions ?? []);
    return {
      id,
      layer: layerOfId(id),
      kind,
      action,
      priority,
      summary: describeRule(rule, quoted),
      reason: reasonOf(rule),
      origin: source.origin,
      source: shownSource(location),
      stale: drifts.has(id),
      stale_reason: drifts.get(id) ?? "",
      waived: !inForce.has(rule),
      enforcement: Object.fromEntries(emissions.map(({ target, enforcementOf }) => [target.name, enforcementOf(rule)])),
    };
  };
}

/** Every rule that the sources give today, with the built-in and the personal ones. */
export async function listProject(root: string, progress: Progress = {}): Promise<PolicyListing> {
  const files = projectFilesAt(root);
  const compilation = compile(files, BACK_END, progress);
  const policy = withLocalLayers(compilation.document.policy, withPersonalBytes(undefined).personal);
  return {
    ...compileReportOf(compilation, files),
    name: policy.layers.find(({ name }) => name === PROJECT)?.settings.name,
    settings: mergeSettings(policy.layers),
    rules: policy.rules.map(ruleLister(root, files, compilation, new Set(activeRules(policy)))),
    targets: compilation.generated?.emissions.map(({ target: { name, caveat } }) => ({ name, caveat })) ?? [],
  };
}

/** Compiles without writing, and runs the policy's tests unless it has conflicts. */
export async function validateProject(root: string, progress: Progress, reportsPending = false): Promise<Validation> {
  const files = projectFilesAt(root);
  const compilation = compile(files, BACK_END, progress);
  const canAnswer = compilation.analysis?.conflicts.length === 0;
  const { failures, ...tests } = runTests(compilation.document.policy, canAnswer ? compilation.tests : []);
  const pending = reportsPending ? compilation.candidates.map(({ rule }) => pendingCandidate(rule, rule.span)) : [];
  return {
    ...compileReportOf({ ...compilation, diagnostics: [...compilation.diagnostics, ...failures, ...pending] }, files),
    tests: { ...tests, failed: failures.length },
    folders: () =>
      unique([
        "",
        ...files
          .list()
          .filter((path) => /\.(?:mdc?|yaml|cursorrules)$/.test(path))
          .map(folderName),
      ]),
  };
}
