import type { Span } from "../base/source.ts";
import type { RuleSpec } from "./rule-spec.ts";

export interface Sentence {
  /**
   * Its words on one line, without list marker or emphasis, so that layout cannot change it. Where a heading or a
   * lead-in gives it its force, that comes first, since changing it changes the rule.
   */
  readonly text: string;
  readonly span: Span;
}

/** A rule that a sentence gives. Its id is a readable one made from the rule alone, and may be taken already. */
export interface Proposal {
  readonly spec: RuleSpec;
  readonly sentence: Sentence;
}

/** A firm sentence that gives no rule. */
export interface Unrecognized {
  readonly sentence: Sentence;
  readonly reason: string;
  /** A wording that would compile. */
  readonly suggestion?: string;
}

/** What the repository can tell about a doubtful word. Paths are relative to the project. */
export interface Evidence {
  hasPath(path: string): boolean;
  /** Whether the nearest package.json at or above `folder` has this script. */
  hasScript(folder: string, name: string): boolean;
}

export const NO_EVIDENCE: Evidence = { hasPath: () => false, hasScript: () => false };

export interface Instructions {
  /**
   * Every sentence, alone and again after each context that could govern it; those of the proposals are among them.
   * Evidence never changes this list: drift is judged on it.
   */
  readonly sentences: readonly Sentence[];
  readonly proposals: readonly Proposal[];
  readonly unrecognized: readonly Unrecognized[];
}
