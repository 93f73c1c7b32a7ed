import { unique, uniqueBy } from "../../base/collections.ts";
import type { Move } from "../../base/project-files.ts";
import { BUILTIN } from "../../ir/layer.ts";
import type { Policy } from "../../ir/policy.ts";
import type { Rule } from "../../ir/rule.ts";
import { Fuel } from "../solver/logic/fuel.ts";
import type { Change, Losses, Redirection, SettingChange } from "./change.ts";
import { fileNamesIn } from "./file-names.ts";
import { lostChecks } from "./lost-checks.ts";
import { lostObjections } from "./lost-objections.ts";
import { lostByMoves } from "./moves.ts";
import { redirections } from "./redirections.ts";
import { type GuidanceChange, guidanceChanges, settingLosses } from "./settings.ts";
import { type DiffPair, DiffSide } from "./side.ts";

export interface PolicyDiff {
  readonly loosened: readonly Change[];
  readonly tightened: readonly Change[];
  readonly redirected: readonly Redirection[];
  readonly guidance: readonly GuidanceChange[];
  /** The rules whose change may have loosened the policy, or tightened it, though no witness was found. */
  readonly undecided: readonly { readonly rule: string; readonly direction: "loosened" | "tightened" }[];
}

/** The rule that a change of a setting is about, if it is about one. */
function ruleOf({ setting, before, after }: SettingChange): unknown {
  return setting === "waive" ? after : setting === "inside_scripts" ? before : undefined;
}

function lossesIn(pair: DiffPair, settings: readonly SettingChange[]): Losses & Pick<PolicyDiff, "redirected"> {
  const rewrites = redirections(pair);
  const found = [lostObjections(pair), lostChecks(pair), rewrites];
  const shown = uniqueBy(
    found.flatMap(({ changes }) => changes),
    (change) => JSON.stringify(change.witness ?? change),
  );
  const witnessed = new Set<unknown>(shown.map(({ rule }) => rule));
  return {
    // A witness says more about a rule than its name does.
    changes: [...shown, ...settings.filter((change) => !witnessed.has(ruleOf(change)))],
    undecided: unique(found.flatMap(({ undecided }) => undecided)).filter((id) => !witnessed.has(id)),
    redirected: uniqueBy(rewrites.redirected, ({ witness }) => JSON.stringify(witness)),
  };
}

function reversed<C extends Change>(change: C): C {
  return { ...change, before: change.after, after: change.before };
}

/**
 * How the meaning of a policy has changed. `files` are those of the project, which tell the names of its folders, and
 * `moves` those that were renamed in between.
 */
export function diffPolicies(
  old: Policy,
  now: Policy,
  files: readonly string[] = [],
  moves: readonly Pick<Move, "from" | "to">[] = [],
): PolicyDiff {
  // The built-in layer depends only on where packs are installed, so both sides get the new one.
  const isBuiltin = ({ layer }: Rule): boolean => layer === BUILTIN;
  const oldRules = [...old.rules.filter((rule) => !isBuiltin(rule)), ...now.rules.filter(isBuiltin)];
  const rules = [...oldRules, ...now.rules];
  const fuel = new Fuel(rules.length);
  const [before, after] = [new DiffSide({ ...old, rules: oldRules }, fuel), new DiffSide(now, fuel)];

  const shared = { fuel, fileNames: fileNamesIn(rules, files) };

  const lost = lossesIn({ ...shared, strict: before, lax: after }, settingLosses(old, now));
  const gained = lossesIn({ ...shared, strict: after, lax: before }, settingLosses(now, old));
  return {
    loosened: [...lost.changes, ...lostByMoves(old, now, moves)],
    tightened: gained.changes.map(reversed),
    redirected: lost.redirected,
    guidance: guidanceChanges(old, now),
    undecided: [
      ...lost.undecided.map((rule) => ({ rule, direction: "loosened" as const })),
      ...gained.undecided.map((rule) => ({ rule, direction: "tightened" as const })),
    ],
  };
}
