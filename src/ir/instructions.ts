import type { Span } from "../base/source.ts";
import type { RuleSpec } from "./rule-spec.ts";

export interface Sentence {
  /**
   * Its words on one line, without list marker or emphasis, so that layout cannot change it. Where a heading or a
   * lead-in gives it its meaning, that comes first, since changing it changes the rule.
   */
  readonly text: string;
  readonly span: Span;
}

/** Why a candidate may be wrong. `adopt --all` leaves such a candidate out. */
export interface Doubt {
  readonly reason: string;
  /** The words of the sentence that could narrow the rule, and that the rule does not express. */
  readonly words: readonly string[];
}

/** A rule that a sentence gives. Its id is a readable one made from the rule alone, and may be taken already. */
export interface ExtractedSpec {
  readonly spec: RuleSpec;
  readonly sentence: Sentence;
  readonly doubt?: Doubt;
}

/** An instruction that gives no rule, and so stays advice. */
export interface Unrecognized {
  readonly sentence: Sentence;
  readonly reason: string;
  /** The words that give no rule, where another part of the sentence gives one. */
  readonly part?: string;
  /** A wording that means the same and would compile. */
  readonly suggestion?: string;
}

/** A command that a file tells its reader to run. */
export interface RecommendedCommand {
  readonly script: string;
  /** A catalogue has `listed` it, a sentence has `advised` it, or it is `required` as a check. */
  readonly urgency: "listed" | "advised" | "required";
}

/** What the repository can tell about an ambiguous word. Paths are relative to the project. */
export interface RepoFacts {
  hasPath(path: string): boolean;
  /** Whether the nearest package.json at or above `folder` has this script. */
  hasScript(folder: string, name: string): boolean;
}

export interface Instructions {
  /**
   * Every sentence, alone and again after each context that could govern it; those of the specs are among them.
   * `RepoFacts` never change this list: drift is judged on it.
   */
  readonly sentences: readonly Sentence[];
  readonly specs: readonly ExtractedSpec[];
  readonly unrecognized: readonly Unrecognized[];
  readonly recommended: readonly RecommendedCommand[];
}
