import { groupBy, once } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import type { CommandSource, Effect, EffectOrigin, UnresolvedEffect } from "../ir/effect.ts";
import type { Argument } from "../programs/program.ts";

/** Thrown to stop reading a script. The message becomes the cause of an unresolved effect. */
export class LimitExceeded extends Error {}

export const TOO_DEEP = `the script is nested more than ${LIMITS.nesting} deep`;

// A step is about the work of copying one character. A script with no loop never exceeds its steps per character.
const STEPS_FOR_ANY_SCRIPT = 4_000_000;
const STEPS_FOR_NESTED_SCRIPTS = 400_000;
/** A script that has used up those steps still leaves this many for the next one. */
const STEPS_LEFT_FOR_NEXT_SCRIPT = 2000;
const STEPS_PER_CHARACTER = 64;
const STEPS_PER_NESTED_SCRIPT = 500;
const STEPS_PER_NESTED_CHARACTER = 16;
const STEPS_PER_COMMAND = 40;
const STEPS_PER_WORD = 24;
const STEPS_PER_PATH = 16;

/** The effect that stands for the rest of a script after a limit. Any other error is thrown again. */
export function unresolvedByLimit(error: unknown): UnresolvedEffect {
  // A `RangeError` is a stack overflow: functions and nested scripts can go deeper than any one text does.
  if (!(error instanceof LimitExceeded || error instanceof RangeError)) throw error;
  return { kind: "unresolved", cause: error instanceof RangeError ? TOO_DEEP : error.message };
}

function firstSpan(argv: readonly Argument[]): number | undefined {
  return argv.find(({ span }) => span)?.span?.()?.start;
}

/** Collects the effects of a script, and bounds the work of finding them. */
export class EffectCollector {
  readonly effects: Effect[] = [];
  /** The origin of the effects that are being collected. Undefined in the typed script. */
  origin: EffectOrigin | undefined;
  /** The path effects that are not recorded a second time. */
  private readonly paths = new Set<string>();
  /** The same for writes to single files, but only until another command starts, since a later write may undo a check. */
  private readonly writes = new Set<string>();
  private lastArgv: readonly string[] = [];
  private readonly commands: (readonly Argument[])[] = [];
  private readonly commandsBySpan = once(() => groupBy(this.commands, firstSpan));
  private stepsLeft: number;
  /** The steps that all script files, tasks and inline code share, and how much more of their text may add to those. */
  private readonly nested = {
    steps: STEPS_FOR_NESTED_SCRIPTS,
    characters: LIMITS.scriptBytes,
    texts: new Set<string>(),
  };
  private keeps: ((effect: Effect) => boolean) | undefined;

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

  /** Of the effects that `read` finds, collects only those that pass the test. */
  filtered(keeps: (effect: Effect) => boolean, read: () => void): void {
    const outer = this.keeps;
    this.keeps = keeps;
    try {
      read();
    } finally {
      this.keeps = outer;
    }
  }

  add(effect: Effect): void {
    this.spend(effect.kind === "path" ? STEPS_PER_PATH + (effect.path.length >> 2) : STEPS_PER_COMMAND);
    if (this.keeps && !this.keeps(effect)) return;
    if (this.origin) return void this.effects.push({ ...effect, origin: this.origin });
    if (effect.kind === "path" && !effect.selection && !effect.content && !effect.edit) {
      const key = `${effect.access} ${effect.recursive} ${effect.deletes} ${effect.change} ${effect.only} ${effect.path}`;
      const seen = effect.access === "write" && !effect.recursive ? this.writes : this.paths;
      if (seen.has(key)) return;
      seen.add(key);
    }
    if (effect.kind === "command") {
      const { argv } = effect.invocation;
      if (this.writes.size > 0 && argv.join(" ") !== this.lastArgv.join(" ")) this.writes.clear();
      this.lastArgv = argv;
    }
    this.effects.push(effect);
  }

  withOrigin<T>(origin: EffectOrigin, read: () => T): T {
    const outer = this.origin;
    this.origin = origin;
    try {
      return read();
    } finally {
      this.origin = outer;
    }
  }

  /** Reads a script file, a task or inline code. It has steps of its own, and a limit ends only its own reading. */
  inScript(origin: EffectOrigin, read: () => void): void {
    const typedSteps = this.origin ? undefined : this.stepsLeft;
    if (typedSteps !== undefined) this.stepsLeft = this.nested.steps;
    try {
      this.withOrigin(origin, read);
    } catch (error) {
      this.effects.push({ ...unresolvedByLimit(error), origin });
    }
    if (typedSteps !== undefined)
      [this.nested.steps, this.stepsLeft] = [Math.max(this.stepsLeft, STEPS_LEFT_FOR_NEXT_SCRIPT), typedSteps];
  }

  /** Charges for opening a nested script. The first time that its text is met, adds steps in proportion to its length. */
  allowFor(text: string): void {
    const characters = this.nested.texts.has(text) ? 0 : Math.min(text.length, this.nested.characters);
    this.nested.texts.add(text);
    this.nested.characters -= characters;
    this.spend(STEPS_PER_NESTED_SCRIPT - STEPS_PER_NESTED_CHARACTER * characters);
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
