import { groupBy } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { once } from "../base/once.ts";
import type { CommandEffect, CommandSource, Effect } from "../ir/effect.ts";
import type { Argument } from "../programs/program.ts";

/** Ends the reading of a script. Its message is the cause of an unresolved effect. */
export class PastLimit extends Error {}

/** A step is about the work of copying one character. The largest script takes most of these without any loop. */
const MOST_STEPS = 24 * LIMITS.scriptBytes;
const STEPS_PER_EFFECT = 32;

function firstPlace(argv: readonly Argument[]): number | undefined {
  return argv.find(({ place }) => place)?.place?.()?.start;
}

/** Collects the effects of a script, and bounds the work of finding them. */
export class Findings {
  readonly effects: Effect[] = [];
  private readonly paths = new Set<string>();
  private readonly commands: (readonly Argument[])[] = [];
  private readonly commandsByPlace = once(() => groupBy(this.commands, firstPlace));
  private steps = 0;

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MOST_STEPS) throw new PastLimit("the script expands to more than can be followed");
  }

  add(effect: Effect): void {
    this.spend(STEPS_PER_EFFECT);
    if (effect.kind === "path") {
      const key = `${effect.access} ${effect.recursive} ${effect.path}`;
      this.spend(key.length);
      if (this.paths.has(key)) return;
      this.paths.add(key);
    }
    this.effects.push(effect);
  }

  addCommand(effect: CommandEffect, argv: readonly Argument[]): void {
    const source = (): CommandSource => ({
      places: argv.map(({ place }) => place?.()),
      runs: this.commandsByPlace().get(firstPlace(argv))?.length ?? 1,
    });
    this.commands.push(argv);
    this.add({ ...effect, source });
  }
}
