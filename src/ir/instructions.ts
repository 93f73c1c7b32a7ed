import type { Span } from "../base/source.ts";
import type { RuleSpec } from "./rule-spec.ts";

export interface Sentence {
  /**
   * The sentence on one line, without list marker or emphasis, so that layout cannot change it. A heading or lead-in
   * that governs it comes first, since a change to that changes the rule.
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

/** A rule extracted from a sentence. Its id is made from the rule alone, and may already be in use. */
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
  /** `listed` in a table of commands, `advised` by a sentence, or `required` as a check. */
  readonly urgency: "listed" | "advised" | "required";
}

/** The commands that a file recommends. Only those of its sentences are parsed whose text `isRelevant`. */
export type Recommended = (isRelevant: (text: string) => boolean) => readonly RecommendedCommand[];

/** What the repository can tell about an ambiguous word. Paths are relative to the project. */
export interface RepoFacts {
  hasPath(path: string): boolean;
  /** Whether the nearest package.json at or above `folder` has this script. */
  hasScript(folder: string, name: string): boolean;
}

export interface Instructions {
  /**
   * Every sentence, alone and again after each heading or lead-in that could govern it. Drift is judged on this list,
   * so `RepoFacts` never change it.
   */
  readonly sentences: () => readonly Sentence[];
  readonly specs: readonly ExtractedSpec[];
  readonly unrecognized: readonly Unrecognized[];
  readonly recommended: Recommended;
}
