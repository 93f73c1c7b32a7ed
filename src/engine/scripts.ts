import { groupBy, uniqueBy } from "../base/collections.ts";
import type { CommandEdit } from "../ir/effect.ts";
import { applyEdits } from "../patterns/rewrite.ts";
import { effectsOfScript } from "../shell/effects.ts";
import { spliceScript } from "../shell/splice.ts";
import { shownCommand } from "./commands.ts";
import { judgeEffect } from "./effects.ts";
import { capabilityKeys, READ_RULES } from "./index-keys.ts";
import type { Scene } from "./scene.ts";
import { byWeight, combine, type Match, type Verdict } from "./verdict.ts";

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
    uniqueBy(each.toSorted(byWeight), ({ rule }) => rule.layer),
  );
}

export function mayJudgeReads({ rulebook }: Scene): boolean {
  return [READ_RULES, ...capabilityKeys("file.read")].some((key) => rulebook.rulesAt(key).length > 0);
}

function judgeRounds(scene: Scene, script: string, earlier: readonly string[], seen: Set<string>): Verdict {
  const effects = effectsOfScript(script, scene.cwd, scene.world, { needsReads: mayJudgeReads(scene) });
  const verdict = { ...combine(effects.map((effect) => judgeEffect(scene, effect))), effects };
  const byCommand = stepsByCommand(verdict);
  if (byCommand.length === 0) return verdict;
  if (earlier.includes(script) || earlier.length >= MOST_ROUNDS) return { ...verdict, endless: true };

  const steps = byCommand.flatMap((each) => each.slice(0, 1));
  const spliced = spliceScript(script, steps);
  const next = spliced ?? steps.map((step) => shownCommand(rewrittenArgv(step))).join("; ");
  const again = judgeRounds(scene, next, [...earlier, script], seen);

  // Another layer's rewrite is not applied, but where it leads is judged, or a new layer could lead round a ban.
  const passedOver = byCommand
    .flatMap((each) => each.slice(1))
    .flatMap((step) => {
      const other = shownCommand(rewrittenArgv(step));
      if (seen.has(other)) return [];
      seen.add(other);
      return judgeRounds({ ...scene, cwd: step.command.cwd }, other, [...earlier, script], seen);
    });

  return {
    ...combine([verdict, again, ...passedOver]),
    effects: again.effects,
    rewritten: {
      script: again.rewritten?.script ?? next,
      inPlace: spliced !== undefined && (again.rewritten?.inPlace ?? true),
      steps: [...steps, ...(again.rewritten?.steps ?? [])],
    },
  };
}

/** Judges every effect of a script, and then the script as rewritten, until it stops changing. */
export function judgeScript(scene: Scene, script: string): Verdict {
  return judgeRounds(scene, script, [], new Set());
}
