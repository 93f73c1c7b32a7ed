// The read-only commands: `list`, `validate` and `test`.
import { BACK_END } from "../../../targets/back-end.ts";
import { runTests, type TestRun } from "../../analysis/run-tests.ts";
import { checkDelivery } from "../../backend/delivery.ts";
import { describeRule } from "../../backend/describe.ts";
import { isInPlace } from "../../backend/edits.ts";
import { generate, type Generated } from "../../backend/generate.ts";
import type { Enforcement } from "../../backend/target.ts";
import { unique } from "../../base/collections.ts";
import { folderName } from "../../base/paths.ts";
import { quoted } from "../../base/text.ts";
import { compile } from "../../compile.ts";
import { pendingCandidate } from "../../diagnostics/catalogue/drift.ts";
import { reasonOf } from "../../engine/explain.ts";
import { caveatOf } from "../../frontend/rule-shape.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import type { Action } from "../../ir/action.ts";
import { type RuleLocation, shownSource } from "../../ir/decision.ts";
import { isLocalLayer, layerOfId, PROJECT } from "../../ir/layer.ts";
import { activeRules, type Policy } from "../../ir/policy.ts";
import type { Rule, RuleKind, RuleSource } from "../../ir/rule.ts";
import { mergeSettings, type Settings } from "../../ir/settings.ts";
import { type CompileReport, compileReportOf, lineFinder, staleRulesOf } from "../compile-report.ts";
import { locatorAt } from "../load/locate.ts";
import { policyInForce } from "../load/open-policy.ts";
import { documentBytes } from "../load/policy-bytes.ts";
import { readStoredPolicy, withLocalLayers } from "../load/stored-policy.ts";
import type { Progress } from "../sync-project.ts";

export interface ListedRule {
  readonly id: string;
  readonly layer: string;
  readonly kind: RuleKind;
  readonly action: Action;
  readonly priority: number;
  /** The rule in words. */
  readonly summary: string;
  /** A limit on how the rule is matched, if it has one. */
  readonly caveat?: string;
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

export interface ListedPolicy {
  readonly name: string | undefined;
  /** The merged settings of every layer, including the personal one. */
  readonly settings: Settings;
  readonly rules: readonly ListedRule[];
  readonly targets: readonly { readonly name: string; readonly caveat: string }[];
}

export interface PolicyListing extends CompileReport, ListedPolicy {
  /** Each wired host, with what its hook cannot do. */
  readonly hooks: readonly { readonly host: string; readonly caveat?: string }[];
}

export interface Validation extends CompileReport {
  readonly tests: Omit<TestRun, "failures"> & { readonly failed: number };
  /** The folders in which a change may alter the result. */
  readonly folders: () => readonly string[];
}

/** A rule's file and line, and why the rule is stale if it is. */
type Located = Omit<RuleLocation, "drift"> & { readonly drift?: { readonly detail: string } };

function listPolicy(policy: Policy, emissions: Generated["emissions"], locate: (rule: Rule) => Located): ListedPolicy {
  const active = new Set(activeRules(policy));
  const listRule = (rule: Rule): ListedRule => {
    const { id, kind, action, priority, source } = rule;
    const { drift, ...location } = locate(rule);
    const emitted = isLocalLayer(rule.layer) || !active.has(rule) ? [] : emissions;
    return {
      id,
      layer: layerOfId(id),
      kind,
      action,
      priority,
      summary: describeRule(rule, quoted),
      caveat: caveatOf(rule),
      reason: reasonOf(rule),
      origin: source.origin,
      source: shownSource(location),
      stale: drift !== undefined,
      stale_reason: drift?.detail ?? "",
      waived: !active.has(rule),
      enforcement: Object.fromEntries(emitted.map(({ target, enforcementOf }) => [target.name, enforcementOf(rule)])),
    };
  };
  return {
    name: policy.layers.find(({ name }) => name === PROJECT)?.settings.name,
    settings: mergeSettings(policy.layers),
    rules: policy.rules.map(listRule),
    targets: emissions.map(({ target: { name, caveat } }) => ({ name, caveat })),
  };
}

/** Every rule that the sources give today, with the built-in, `org` and personal ones. */
export async function listProject(root: string, progress: Progress = {}): Promise<PolicyListing> {
  const files = projectFilesAt(root);
  const compilation = compile(files, BACK_END, progress);
  const [lineOf, locateLocal] = [lineFinder(files), locatorAt(root)];
  const drifts = new Map(staleRulesOf(compilation).map((stale) => [stale.rule, stale]));
  const unplaced = new Set(compilation.stale.map(({ rule }) => rule.id));
  const locate = (rule: Rule): Located => {
    const { id, layer, source, span } = rule;
    if (isLocalLayer(layer)) return locateLocal(rule);
    return {
      file: source.file ?? span?.file,
      line: unplaced.has(id) ? undefined : lineOf(span),
      drift: drifts.get(id),
    };
  };
  const policy = withLocalLayers(compilation.document.policy);
  return {
    ...compileReportOf(compilation, files),
    ...listPolicy(policy, compilation.generated?.emissions ?? [], locate),
    hooks: compilation.generated?.wirings.map(({ host, caveat }) => ({ host, caveat })) ?? [],
  };
}

/** The same for the policy that the hook enforces now. A target whose files are not in place enforces nothing. */
export function listPolicyInForce(root: string): ListedPolicy {
  const files = projectFilesAt(root);
  const { document, locate } = policyInForce(root);
  const stored = readStoredPolicy(document);
  const generated = document && checkDelivery(generate(stored, BACK_END, files), stored, files).value;
  const absent: Enforcement = { level: "advisory", reason: "its file is missing or was edited; run `policy sync`" };
  const emissions = (generated?.emissions ?? []).map((emission) =>
    emission.outputs.every((output) => isInPlace(files, output))
      ? emission
      : { ...emission, enforcementOf: () => absent },
  );
  return listPolicy(withLocalLayers(stored), emissions, locate);
}

/** The rules of policy.yaml, with the built-in, `org` and personal ones. */
export function rulesInForce(root: string): readonly Rule[] {
  return activeRules(withLocalLayers(readStoredPolicy(documentBytes(root))));
}

/** Compiles without writing, and runs the policy's tests unless it has conflicts. */
export async function validateProject(root: string, progress: Progress, reportsPending = false): Promise<Validation> {
  const files = projectFilesAt(root);
  const compilation = compile(files, BACK_END, progress);
  const canAnswer = compilation.analysis?.conflicts.length === 0;
  const { failures, ...tests } = runTests(compilation.document.policy, canAnswer ? compilation.tests : []);
  const mayBeSource = (path: string): boolean => /\.(?:mdc?|yaml|cursorrules)$/.test(path);
  const pending = reportsPending ? compilation.candidates.map(({ rule }) => pendingCandidate(rule, rule.span)) : [];
  return {
    ...compileReportOf({ ...compilation, diagnostics: [...compilation.diagnostics, ...failures, ...pending] }, files),
    tests: { ...tests, failed: failures.length },
    folders: () => unique(["", ...files.list().filter(mayBeSource).map(folderName)]),
  };
}
