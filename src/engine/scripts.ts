import { groupBy, uniqueBy } from "../base/collections.ts";
import type { CommandEdit, Effect } from "../ir/effect.ts";
import { applyEdits } from "../patterns/rewrite.ts";
import { readInvocation } from "../programs/read-invocation.ts";
import { changesMeaning, keepsMeaning } from "../programs/rewrite-safety.ts";
import { effectsOfScript } from "../shell/effects.ts";
import { spliceScript } from "../shell/splice.ts";
import { shownCommand } from "./commands.ts";
import { evaluateEffect } from "./effects.ts";
import { capabilityKeys, READ_RULES } from "./index-keys.ts";
import { protectedFilesIn } from "./protected-files.ts";
import type { EvalContext } from "./context.ts";
import { byPrecedence, combine, type Match, type Verdict } from "./verdict.ts";

/** More rewrites of one command than this are taken for a circle. */
const MOST_ROUNDS = 12;

type Step = Match & CommandEdit;

export function rewrittenArgv({ command, rewrite }: Match): string[] {
  return applyEdits(command?.invocation.argv ?? [], rewrite?.edits ?? []);
}

/** For each command, the rewrite that each layer asks for, with the one that decides first. */
function stepsByCommand({ objections }: Verdict): Step[][] {
  const steps = objections.flatMap((match): Step[] => {
    const { rule, command, rewrite } = match;
    return rule.action === "rewrite" && command && rewrite ? [{ ...match, command, edits: rewrite.edits }] : [];
  });
  return [...groupBy(steps, ({ command }) => command).values()].map((each) =>
    uniqueBy(each.toSorted(byPrecedence), ({ rule }) => rule.layer),
  );
}

export function mayJudgeReads({ ruleIndex }: Pick<EvalContext, "ruleIndex">): boolean {
  return [READ_RULES, ...capabilityKeys("file.read")].some((key) => ruleIndex.rulesAt(key).length > 0);
}

/** The effects of a script, as far as the scene's rules can use them. */
export function effectsIn(context: EvalContext, script: string): Effect[] {
  const protectedFiles = (folder: string): string[] | undefined => protectedFilesIn(context, folder);
  return effectsOfScript(script, context.cwd, context.system, { needsReads: mayJudgeReads(context), protectedFiles });
}

/** Whoever declares a `rewrite_to` vouches for what the table does not know. A sentence vouches for nothing. */
function isSafe(step: Step): boolean {
  const [before, after] = [step.command.invocation, readInvocation(rewrittenArgv(step))];
  return step.rule.source.origin === "compiled" ? keepsMeaning(before, after) : !changesMeaning(before, after);
}

function refusalOf(steps: readonly Step[], inPlace: boolean): string | undefined {
  if (!steps.every(isSafe)) {
    return "It is only a suggestion, since the other arguments may mean something else there. Check them, and run that instead.";
  }
  return inPlace
    ? undefined
    : "It is only a suggestion, since the words cannot be changed where they stand. Run that instead.";
}

function evaluateRounds(context: EvalContext, script: string, earlier: readonly string[], seen: Set<string>): Verdict {
  const effects = effectsIn(context, script);
  const verdict = { ...combine(effects.map((effect) => evaluateEffect(context, effect))), effects };
  const byCommand = stepsByCommand(verdict);
  if (byCommand.length === 0) return verdict;
  if (earlier.includes(script) || earlier.length >= MOST_ROUNDS) return { ...verdict, endless: true };

  const steps = byCommand.flatMap((each) => each.slice(0, 1));
  const spliced = spliceScript(script, steps);
  const next = spliced ?? steps.map((step) => shownCommand(rewrittenArgv(step))).join("; ");
  const again = evaluateRounds(context, next, [...earlier, script], seen);

  // Another layer's rewrite is not applied, but where it leads is judged, or a new layer could lead round a ban.
  const passedOver = byCommand
    .flatMap((each) => each.slice(1))
    .flatMap((step) => {
      const other = shownCommand(rewrittenArgv(step));
      if (seen.has(other)) return [];
      seen.add(other);
      return evaluateRounds({ ...context, cwd: step.command.cwd }, other, [...earlier, script], seen);
    });

  return {
    ...combine([verdict, again, ...passedOver]),
    effects: again.effects,
    rewritten: {
      script: again.rewritten?.script ?? next,
      inPlace: spliced !== undefined && (again.rewritten?.inPlace ?? true),
      steps: [...steps, ...(again.rewritten?.steps ?? [])],
      refusal: again.endless ? undefined : (refusalOf(steps, spliced !== undefined) ?? again.rewritten?.refusal),
    },
  };
}

/** Judges every effect of a script, and then the script as rewritten, until it stops changing. */
export function evaluateScript(context: EvalContext, script: string): Verdict {
  return evaluateRounds(context, script, [], new Set());
}
