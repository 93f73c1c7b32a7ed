import { LIMITS } from "../base/limits.ts";
import type { Effect } from "../ir/effect.ts";
import { UNKNOWN } from "../ir/invocation.ts";
import type { System } from "../ir/system.ts";
import { EffectCollector, LimitExceeded } from "./effect-collector.ts";
import type { Frame } from "./bash/frame.ts";
import { MeteredSystem } from "./metered-system.ts";
import { parseScript, TOO_DEEP } from "./bash/parse.ts";
import { locatorOfLines } from "./bash/pieces.ts";
import { newShell } from "./bash/state.ts";
import { walk } from "./bash/walk.ts";

function refusalOf(script: string): string | undefined {
  // No character of a string takes more than three bytes, so a short script need not be encoded.
  const mayBeLong = script.length * 3 > LIMITS.scriptBytes;
  const isLong =
    script.length > LIMITS.scriptBytes || (mayBeLong && new TextEncoder().encode(script).length > LIMITS.scriptBytes);
  if (isLong) return "the script is longer than 1 MB";
  return script.includes(UNKNOWN) ? "the script holds a NUL character" : undefined;
}

export interface ReaderOptions {
  /** If not, reads may be left out, which spares `find . | xargs grep` a walk of the disk. */
  readonly needsReads?: boolean;
  /** The files below a folder that a rule may protect, or undefined if it holds too many to look at. */
  readonly protectedFiles?: (folder: string) => readonly string[] | undefined;
}

function outermostFrame(script: string, system: System, findings: EffectCollector, options: ReaderOptions): Frame {
  const { needsReads = true, protectedFiles = () => [] } = options;
  const machine = new MeteredSystem(system, findings, protectedFiles);
  return {
    run: { machine, findings, needsReads, uncalled: new Map(), mayHaveSucceeded: false, walk },
    locate: locatorOfLines(script),
    input: undefined,
    outputs: undefined,
    wrappers: [],
    calling: [],
    locals: undefined,
    decidesExit: true,
    heedsErrexit: true,
    followsFailure: false,
    depth: 0,
  };
}

/** Every command that a script may run and every path that it may touch, in running order. Nothing is run. */
export function effectsOfScript(script: string, cwd: string, system: System, options: ReaderOptions = {}): Effect[] {
  const tree = refusalOf(script) ?? parseScript(script.replaceAll("\r\n", "\n"));
  if (typeof tree === "string") return [{ kind: "unresolved", cause: tree }];

  const findings = new EffectCollector(script);
  const frame = outermostFrame(script, system, findings, options);
  try {
    walk(tree, [newShell({ path: cwd, known: true }, new Map([["HOME", [{ text: system.home }]]]))], frame);
    for (const call of frame.run.uncalled.values()) call();
    return findings.effects;
  } catch (error) {
    // Functions and scripts inside scripts can nest deeper than any one text does, and so fill the stack.
    if (!(error instanceof LimitExceeded || error instanceof RangeError)) throw error;
    return [
      ...findings.effects,
      { kind: "unresolved", cause: error instanceof LimitExceeded ? error.message : TOO_DEEP },
    ];
  }
}
