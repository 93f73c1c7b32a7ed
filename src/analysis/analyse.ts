import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Conflict } from "../ir/decision.ts";
import { POLICY_DOCUMENT } from "../ir/files.ts";
import { BUILTIN, isPresetLayer } from "../ir/layer.ts";
import { activeRules, type Policy } from "../ir/policy.ts";
import type { Rule } from "../ir/rule.ts";
import { absentTargets, type HasPath } from "./checks/absent-targets.ts";
import { ambiguousMatches } from "./checks/ambiguous.ts";
import { blockedChecks } from "./checks/blocked-checks.ts";
import { commandlessChecks } from "./checks/commandless-checks.ts";
import { invalidConditions } from "./checks/conditions.ts";
import { deadRules } from "./checks/dead-rules.ts";
import { unusedClasses } from "./checks/unused-classes.ts";
import { rewriteLoops } from "./checks/rewrite-cycles.ts";
import { unknownCapabilities } from "./checks/unknown-capabilities.ts";
import { conflictsIn } from "./conflicts.ts";
import type { Finding } from "./finding.ts";
import { AnalysisContext } from "./context.ts";

export interface Analysis {
  readonly conflicts: readonly Conflict[];
  readonly ambiguous: readonly NonNullable<Finding["ambiguous"]>[];
  /** Every finding, the conflicts included. They are the only errors. */
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * The checks, in order. Each gets the rules that no earlier check has reported, so that one mistake gives one finding.
 */
const CHECKS: readonly ((analysis: AnalysisContext, rules: readonly Rule[]) => Finding[])[] = [
  conflictsIn,
  invalidConditions,
  rewriteLoops,
  unusedClasses,
  deadRules,
  ambiguousMatches,
];

/** A finding shows an adopted rule at its sentence, so this note says where the rule can be changed. */
function noteOnAdopted(rules: readonly Rule[]): (diagnostic: Diagnostic) => Diagnostic {
  const sentences = new Set(rules.filter(({ source }) => source.origin === "compiled").map(({ span }) => span));
  const note = `an adopted rule is edited in ${POLICY_DOCUMENT}, and removed with \`policy drop\``;
  return (diagnostic) =>
    diagnostic.severity !== "note" && diagnostic.labels.some(({ span }) => sentences.has(span))
      ? { ...diagnostic, notes: [...(diagnostic.notes ?? []), note] }
      : diagnostic;
}

export function analyse(policy: Policy, hasPath: HasPath): Analysis {
  const analysis = new AnalysisContext(activeRules(policy));
  const own = analysis.rules.filter(({ layer }) => layer !== BUILTIN && !isPresetLayer(layer));
  const compared = CHECKS.reduce<Finding[]>((found, check) => {
    const reported = new Set(found.map(({ rule }) => rule.id));
    const unreported = own.filter(({ id }) => !reported.has(id));
    return [...found, ...check(analysis, unreported)];
  }, []);
  const findings = [
    ...compared,
    ...unknownCapabilities(own),
    ...commandlessChecks(own),
    ...blockedChecks(own),
    ...absentTargets(own, hasPath),
  ];
  return {
    conflicts: findings.flatMap(({ conflict }) => conflict ?? []),
    ambiguous: findings.flatMap(({ ambiguous }) => ambiguous ?? []),
    diagnostics: findings.map(({ diagnostic }) => diagnostic).map(noteOnAdopted(own)),
  };
}
