import { groupBy, once } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import type { CommandSource, Effect } from "../ir/effect.ts";
import type { Argument } from "../programs/program.ts";

/** Thrown to stop reading a script. The message becomes the cause of an unresolved effect. */
export class LimitExceeded extends Error {}

export const TOO_DEEP = `the script is nested more than ${LIMITS.nesting} deep`;

// A step is about the work of copying one character. A script with no loop never exceeds its steps per character.
const STEPS_FOR_ANY_SCRIPT = 4_000_000;
const STEPS_PER_CHARACTER = 64;
const STEPS_PER_COMMAND = 40;
const STEPS_PER_WORD = 24;
const STEPS_PER_PATH = 16;

function firstSpan(argv: readonly Argument[]): number | undefined {
  return argv.find(({ span }) => span)?.span?.()?.start;
}

/** Collects the effects of a script, and bounds the work of finding them. */
export class EffectCollector {
  readonly effects: Effect[] = [];
  private readonly paths = new Set<string>();
  private readonly commands: (readonly Argument[])[] = [];
  private readonly commandsBySpan = once(() => groupBy(this.commands, firstSpan));
  private stepsLeft: number;

  constructor(script: string) {
    this.stepsLeft = STEPS_FOR_ANY_SCRIPT + STEPS_PER_CHARACTER * script.length;
  }

  readonly spend = (steps: number): void => {
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw new LimitExceeded("the script expands to more than can be followed");
  };

  /** Charges steps for a word, and for its `matches` each time that they are listed. */
  counted(word: Argument): Argument {
    const { text, matches } = word;
    this.spend(STEPS_PER_WORD + text.length);
    if (!matches) return word;
    const countedMatches = (): readonly string[] => {
      const paths = matches();
      this.spend(paths.length * STEPS_PER_PATH);
      return paths;
    };
    return { ...word, matches: countedMatches };
  }

  add(effect: Effect): void {
    this.spend(effect.kind === "path" ? STEPS_PER_PATH + (effect.path.length >> 2) : STEPS_PER_COMMAND);
    if (effect.kind === "path" && !effect.selection && !effect.content) {
      const key = `${effect.access} ${effect.recursive} ${effect.path}`;
      if (this.paths.has(key)) return;
      this.paths.add(key);
    }
    this.effects.push(effect);
  }

  /** Returns a function that gives the command's source. Call it only after the whole script has been read. */
  sourceOf(argv: readonly Argument[]): () => CommandSource {
    this.commands.push(argv);
    return () => ({
      spans: argv.map(({ span }) => span?.()),
      runs: this.commandsBySpan().get(firstSpan(argv))?.length ?? 1,
    });
  }
}
