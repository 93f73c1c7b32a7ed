// Adopting a candidate, and dropping a candidate or an adopted rule.
import { sortedBy, uniqueBy } from "../../base/collections.ts";
import { badArguments, UserError } from "../../base/errors.ts";
import { nearest } from "../../base/suggest.ts";
import { quoted } from "../../base/text.ts";
import { inCanonicalOrder } from "../../frontend/lower-policy.ts";
import { takesAction } from "../../frontend/rule-shape.ts";
import { type Action, severity } from "../../ir/action.ts";
import type { Conflict } from "../../ir/decision.ts";
import type { Comments, Dismissal, PolicyDocument } from "../../ir/document.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import type { Policy } from "../../ir/policy.ts";
import { definitionOf } from "../../ir/rule-spec.ts";
import { type AdoptedRule, type Candidate, type ExtractedRule, isAdopted } from "./candidates.ts";
import type { Review } from "./review.ts";

export interface HeldBack {
  readonly candidate: Candidate;
  readonly conflict: Conflict;
}

function unknownId(id: string, what: string, known: readonly string[]): UserError {
  const meant = nearest(id, known);
  const hint = meant ? `did you mean ${quoted(meant)}?` : "`policy compile` lists the candidates";
  return new UserError("unknown_id", `there is no ${what} ${quoted(id)}; ${hint}`);
}

/** Finds candidates by their id, or by the id of the stale rule that they replace. Adopted ids are skipped. */
export function candidatesNamed(reviewed: Review, ids: readonly string[]): Candidate[] {
  const { candidates, doubtful, dismissed, document } = reviewed;
  const all = [...candidates, ...doubtful, ...dismissed];
  const byId = new Map(all.flatMap((each) => [[each.replaces, each] as const, [each.rule.id, each] as const]));
  const adopted = new Set(document.policy.rules.filter(isAdopted).map(({ id }) => id));
  const named = ids.flatMap((id) => {
    const candidate = byId.get(id);
    if (candidate || adopted.has(id)) return candidate ?? [];
    throw unknownId(
      id,
      "candidate",
      all.map(({ rule }) => rule.id),
    );
  });
  return uniqueBy(named, ({ rule }) => rule.id);
}

/** Changes a candidate's action. A diff class has none, and is returned as it is. */
export function withAction(candidate: Candidate, action: Action): Candidate {
  const { rule } = candidate;
  if (definitionOf(rule).label) return candidate;
  const lacksReplacement = action === "rewrite" && !(rule.kind === "command" && rule.rewrite);
  if (lacksReplacement || !takesAction(rule.kind, action)) {
    throw badArguments(
      `${quoted(rule.id)} cannot be adopted as ${quoted(action)}: it is a ${rule.kind} rule${lacksReplacement ? " with no replacement" : ""}`,
    );
  }
  return { ...candidate, rule: { ...rule, action } as ExtractedRule };
}

/** Moves each rule's comments to its new id. */
export function withRenamedRules(comments: Comments, renamed: ReadonlyMap<string | undefined, string>): Comments {
  return { ...comments, byRule: new Map([...comments.byRule].map(([id, lines]) => [renamed.get(id) ?? id, lines])) };
}

export function adopting(document: PolicyDocument, candidates: readonly Candidate[]): PolicyDocument {
  const { policy, dismissed, comments } = document;
  const replaced = new Set(candidates.map(({ replaces }) => replaces));
  const proposals = new Set(candidates.map(({ rule }) => rule.source.proposal));
  const rules = [...policy.rules.filter(({ id }) => !replaced.has(id)), ...candidates.map(({ rule }) => rule)];
  const renamed = new Map(candidates.map(({ rule, replaces }) => [replaces, rule.id]));
  return {
    policy: { ...policy, rules: inCanonicalOrder(rules) },
    dismissed: dismissed.filter(({ proposal }) => !proposals.has(proposal)),
    comments: withRenamedRules(comments, renamed),
  };
}

/** The candidates to leave out because of a conflict: in each conflict, all those with the mildest action. */
export function holdBack(
  document: PolicyDocument,
  candidates: readonly Candidate[],
  findConflicts: (policy: Policy) => readonly Conflict[],
): HeldBack[] {
  const byId = new Map(candidates.map((candidate) => [candidate.rule.id, candidate]));
  const held = findConflicts(adopting(document, candidates).policy).flatMap((conflict) => {
    const involved = conflict.rules.flatMap((id) => byId.get(id) ?? []);
    const mildest = Math.min(...involved.map(({ rule }) => severity(rule.action)));
    return involved
      .filter(({ rule }) => severity(rule.action) === mildest)
      .map((candidate) => ({ candidate, conflict }));
  });
  if (held.length === 0) return [];
  const out = new Set(held.map(({ candidate }) => candidate));
  const rest = candidates.filter((candidate) => !out.has(candidate));
  return [...uniqueBy(held, ({ candidate }) => candidate), ...holdBack(document, rest, findConflicts)];
}

function dismissalOf({ id, source: { file, proposal } }: AdoptedRule): Dismissal[] {
  return proposal === undefined ? [] : [{ id, file, proposal }];
}

export function dropping(reviewed: Review, ids: readonly string[]): PolicyDocument {
  const { document, candidates, doubtful, dismissed, stale } = reviewed;
  const extractedRules = [...dismissed, ...doubtful, ...candidates].map(({ rule }) => rule);
  const byId = new Map([...extractedRules, ...document.policy.rules].map((rule) => [rule.id, rule]));
  const dropped = ids.map((id) => {
    const rule = byId.get(id);
    if (!rule) throw unknownId(id, "adopted rule or candidate", [...byId.keys()]);
    if (isAdopted(rule)) return rule;
    const remedy =
      rule.source.origin === "builtin"
        ? "waive it in POLICY.md"
        : `remove it from ${rule.source.file ?? POLICY_DOCUMENT}`;
    throw new UserError("not_adopted", `${quoted(id)} was not adopted from a sentence; ${remedy}`);
  });
  // A rule whose sentence is gone cannot be offered again, so it needs no dismissal.
  const gone = new Set<unknown>(stale.filter(({ remedy }) => remedy !== "sync").map(({ rule }) => rule));
  const dismissals = [...document.dismissed, ...dropped.filter((rule) => !gone.has(rule)).flatMap(dismissalOf)];
  const removed = new Set<unknown>(dropped);
  return {
    ...document,
    policy: { ...document.policy, rules: document.policy.rules.filter((rule) => !removed.has(rule)) },
    dismissed: sortedBy(
      uniqueBy(dismissals, ({ proposal }) => proposal),
      ({ id }) => id,
    ),
  };
}
