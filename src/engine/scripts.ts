import { groupBy, uniqueBy } from "../base/collections.ts";
import type { CommandEdit, Effect } from "../ir/effect.ts";
import { applyEdits } from "../patterns/rewrite.ts";
import { readInvocation } from "../programs/read-invocation.ts";
import { changesMeaning, keepsMeaning } from "../programs/rewrite-safety.ts";
import { effectsOfScript } from "../shell/effects.ts";
import type { ReaderOptions } from "../shell/script-context.ts";
import { spliceScript } from "../shell/splice.ts";
import { shownCommand } from "./commands.ts";
import { evaluateEffect } from "./effects.ts";
import { capabilityKeys, READ_RULES } from "./index-keys.ts";
import { evaluatePath } from "./paths.ts";
import { protectedFilesIn } from "./protected-files.ts";
import type { EvalContext } from "./context.ts";
import { byPrecedence, combine, type Match, type Verdict } from "./verdict.ts";

/** A command that is rewritten more often than this is taken to be in a cycle. */
const MAX_ROUNDS = 12;

type RewriteStep = Match & CommandEdit;

export function rewrittenArgv({ command, rewrite }: Match): string[] {
  return applyEdits(command?.invocation.argv ?? [], rewrite?.edits ?? []);
}

/** For each command, one rewrite from each layer, in order of precedence. */
function stepsByCommand({ objections }: Verdict): RewriteStep[][] {
  const steps = objections.flatMap((match): RewriteStep[] => {
    const { rule, command, rewrite } = match;
    return rule.action === "rewrite" && command && rewrite ? [{ ...match, command, edits: rewrite.edits }] : [];
  });
  return [...groupBy(steps, ({ command }) => command).values()].map((each) =>
    uniqueBy(each.toSorted(byPrecedence), ({ rule }) => rule.layer),
  );
}

export function hasReadRules({ ruleIndex }: Pick<EvalContext, "ruleIndex">): boolean {
  return [READ_RULES, ...capabilityKeys("file.read")].some(
    (key) => ruleIndex.hasRulesAt?.(key) ?? ruleIndex.rulesAt(key).length > 0,
  );
}

/**
 * Read effects are collected only if a rule is about reads. A script that the policy forbids reading is not opened,
 * because a refusal would quote its lines.
 */
function readerOptions(context: EvalContext): ReaderOptions {
  return {
    needsReads: context.needsAllEffects ?? hasReadRules(context),
    protectedFiles: (folder) => protectedFilesIn(context, folder),
    mayLookInto: (path) =>
      evaluatePath(context, { kind: "path", access: "read", path, recursive: false }).objections.every(
        ({ rule }) => rule.action === "warn",
      ),
  };
}

export function effectsIn(context: EvalContext, script: string, isPowerShell = false): Effect[] {
  return effectsOfScript(script, context.cwd, context.system, { ...readerOptions(context), isPowerShell });
}

/** A declared rewrite is trusted unless it is known to change the meaning. An adopted one must be known to keep it. */
function isSafe(step: RewriteStep): boolean {
  const [before, after] = [step.command.invocation, readInvocation(rewrittenArgv(step))];
  return step.rule.source.origin === "compiled" ? keepsMeaning(before, after) : !changesMeaning(before, after);
}

function refusalOf(steps: readonly RewriteStep[], inPlace: boolean): string | undefined {
  if (!steps.every(isSafe)) {
    return "It is only a suggestion, since the other arguments may mean something else there. Check them, and run that instead.";
  }
  return inPlace
    ? undefined
    : "It is only a suggestion, since the words cannot be changed where they stand. Run that instead.";
}

function evaluateRounds(
  context: EvalContext,
  script: string,
  isPowerShell: boolean,
  earlier: readonly string[],
  seen: Set<string>,
): Verdict {
  const effects = effectsIn(context, script, isPowerShell);
  const verdict = { effects, ...combine(effects.map((effect) => evaluateEffect(context, effect))) };
  const byCommand = stepsByCommand(verdict);
  if (byCommand.length === 0) return verdict;
  if (earlier.includes(script) || earlier.length >= MAX_ROUNDS) return { ...verdict, endless: true };

  const steps = byCommand.flatMap((each) => each.slice(0, 1));
  const spliced = spliceScript(script, steps);
  const next = spliced ?? steps.map((step) => shownCommand(rewrittenArgv(step))).join("; ");
  const again = evaluateRounds(context, next, isPowerShell && spliced !== undefined, [...earlier, script], seen);

  // Only one layer's rewrite is applied. The results of the others are evaluated too, so that a new layer cannot avoid
  // a ban.
  const otherLayers = byCommand
    .flatMap((each) => each.slice(1))
    .flatMap((step) => {
      const other = shownCommand(rewrittenArgv(step));
      if (seen.has(other)) return [];
      seen.add(other);
      return evaluateRounds({ ...context, cwd: step.command.cwd }, other, false, [...earlier, script], seen);
    });

  return {
    ...combine([verdict, again, ...otherLayers]),
    effects: again.effects,
    rewritten: {
      script: again.rewritten?.script ?? next,
      inPlace: spliced !== undefined && (again.rewritten?.inPlace ?? true),
      steps: [...steps, ...(again.rewritten?.steps ?? [])],
      refusal: again.endless ? undefined : (refusalOf(steps, spliced !== undefined) ?? again.rewritten?.refusal),
    },
  };
}

/** Evaluates every effect of a script, and then the rewritten script, until it stops changing. */
export function evaluateScript(context: EvalContext, script: string, isPowerShell = false): Verdict {
  return evaluateRounds(context, script, isPowerShell, [], new Set());
}
