import { compareText, groupBy, unique } from "../base/collections.ts";
import { type Action, mostSevere, severity } from "../ir/action.ts";
import type { Outcome, RuleMatch } from "../ir/decision.ts";
import type { CommandEffect, Effect, WordEdit } from "../ir/effect.ts";
import type { Rule } from "../ir/rule.ts";
import type { DiffClassRule } from "../kinds/diff-class/rule.ts";
import type { RequiredCheckRule } from "../kinds/required-check/rule.ts";
import type { LoadedPolicy } from "./loaded-policy.ts";

export interface Match {
  readonly rule: Rule;
  readonly certain: boolean;
  /** The policy that has the rule, where that is not the one that was asked. */
  readonly policy?: LoadedPolicy;
  /** The text of the rule's pattern that matched. */
  readonly pattern: string;
  /** The subject, in words: "writing `a.ts`". */
  readonly subject: string;
  /** The file or folder that it matched, as an absolute path. */
  readonly path?: string;
  /** The added line that a content rule matched. */
  readonly at?: RuleMatch["at"];
  /** The paths of a diff that the rule matched, relative to the project. */
  readonly changed?: readonly string[];
  /** A sentence on how to do the job without what matched. */
  readonly advice?: string;
  readonly command?: CommandEffect;
  /** How the rule would change `command`, and how many words its pattern has. */
  readonly rewrite?: { readonly edits: readonly WordEdit[]; readonly words: number };
}

export interface RequiredCheck {
  readonly check: string;
  readonly rule: RequiredCheckRule;
  readonly satisfied: boolean;
}

export interface SkippableCheck {
  readonly check: string;
  readonly rule: DiffClassRule;
}

export interface Rewritten {
  readonly script: string;
  /** False if the script could not be edited in place. `script` then holds only the new commands. */
  readonly inPlace: boolean;
  readonly steps: readonly Match[];
  /** Why the new command is only suggested, and the old one is blocked. */
  readonly refusal?: string;
}

/** All that the rules say about one operation. */
export interface Verdict {
  readonly matches: readonly Match[];
  /** The matches that object, and that no rule of a higher priority overrides. */
  readonly objections: readonly Match[];
  /** Why parts of the operation could not be evaluated. */
  readonly unresolved: readonly string[];
  readonly required: readonly RequiredCheck[];
  readonly skippable: readonly SkippableCheck[];
  /** Set also where a more severe objection decides, so that an approved command is still rewritten. */
  readonly rewritten?: Rewritten;
  /** Whether the rewrites of different layers form a cycle. */
  readonly endless?: boolean;
  /** In the verdict on a whole operation: what it does, after any rewrite. */
  readonly effects?: readonly Effect[];
}

export const EMPTY_VERDICT: Verdict = { matches: [], objections: [], unresolved: [], required: [], skippable: [] };

export function combine(verdicts: readonly Verdict[]): Verdict {
  const only = verdicts.length === 1 ? verdicts[0] : undefined;
  if (only) {
    const { matches, objections, unresolved, required, skippable, rewritten, endless } = only;
    return { matches, objections, unresolved, required, skippable, rewritten, endless };
  }
  return {
    matches: verdicts.flatMap(({ matches }) => matches),
    objections: verdicts.flatMap(({ objections }) => objections),
    unresolved: verdicts.flatMap(({ unresolved }) => unresolved),
    required: verdicts.flatMap(({ required }) => required),
    skippable: verdicts.flatMap(({ skippable }) => skippable),
    rewritten: verdicts.find(({ rewritten }) => rewritten)?.rewritten,
    endless: verdicts.some(({ endless }) => endless),
  };
}

/** The verdict with only some of its matches. */
export function narrowed(verdict: Verdict, keeps: (match: Match) => boolean): Verdict {
  return { ...verdict, matches: verdict.matches.filter(keeps), objections: verdict.objections.filter(keeps) };
}

/** The verdict on something that may not happen, under another subject if one is given. */
export function uncertain(verdict: Verdict, subject?: string): Verdict {
  const weakened = (match: Match): Match => ({ ...match, certain: false, subject: subject ?? match.subject });
  return { ...verdict, matches: verdict.matches.map(weakened), objections: verdict.objections.map(weakened) };
}

export function outcomeOf({ objections, unresolved, rewritten }: Verdict, whenUnresolved: Action): Action {
  if (rewritten?.refusal !== undefined) return "block";
  return mostSevere([...objections.map(({ rule }) => rule.action), unresolved.length > 0 ? whenUnresolved : "allow"]);
}

/** The same, but rewrites that never end are an error, unless the request is blocked anyway. */
export function outcomeOrError(verdict: Verdict, whenUnresolved: Action): Outcome {
  const action = outcomeOf(verdict, whenUnresolved);
  return verdict.endless && action !== "block" ? "error" : action;
}

/** Sorts the deciding match first. Ids break ties, so that file order never matters. */
export function byPrecedence(a: Match, b: Match): number {
  return (
    severity(b.rule.action) - severity(a.rule.action) ||
    Number(b.certain) - Number(a.certain) ||
    (b.rewrite?.words ?? 0) - (a.rewrite?.words ?? 0) ||
    compareText(a.rule.id, b.rule.id)
  );
}

/** The ids of the rules that object, with the one that decides first. */
export function objectingRules({ objections }: Verdict): string[] {
  return unique(objections.toSorted(byPrecedence).map(({ rule }) => rule.id));
}

/** Drops each match that a certain match of a higher priority in its layer outranks. */
export function applyPriorities<M extends Pick<Match, "rule" | "certain">>(matches: readonly M[]): M[] {
  return [...groupBy(matches, ({ rule }) => rule.layer).values()].flatMap((layer) => {
    const top = layer.reduce(
      (highest, { rule, certain }) => (certain ? Math.max(highest, rule.priority) : highest),
      -Infinity,
    );
    return layer.filter(({ rule }) => rule.priority >= top);
  });
}

/** The verdict on one effect. */
export function verdictOf(matches: readonly Match[]): Verdict {
  return {
    ...EMPTY_VERDICT,
    matches,
    objections: applyPriorities(matches).filter(({ rule }) => rule.action !== "allow"),
  };
}
