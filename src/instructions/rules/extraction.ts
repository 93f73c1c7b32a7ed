import type { ProjectLanguage } from "../../../grammar/sentence/lexicon/languages.ts";
import { joined } from "../../base/text.ts";
import type { Doubt, RepoFacts, Recommended } from "../../ir/instructions.ts";
import type { RuleSpec } from "../../ir/rule-spec.ts";
import type { Statement } from "../outline/statement.ts";

export type RuleDraft = Omit<RuleSpec, "id">;

/** Why a directive that names a command gives no rule. */
export type SkipReason = "conditional" | "untimed" | "compound" | "sample";

export type Extraction =
  | {
      readonly draft: RuleDraft;
      readonly dependsOn?: Statement;
      readonly doubt?: Doubt;
      readonly skipReason?: undefined;
    }
  | { readonly skipReason: SkipReason; readonly draft?: undefined; readonly dependsOn?: undefined };

export const hasRule = (extractions: readonly Extraction[]): boolean => extractions.some(({ draft }) => draft);

export const doubtBecause = (reason: string): Doubt => ({ reason, words: [] });

/** The doubt for a rule that does not express these words. Undefined if there are none. */
export function doubtFromWords(words: readonly string[]): Doubt | undefined {
  const quotations = words.map((each) => `"${each}"`);
  return words.length > 0 ? { reason: `the rule takes no account of ${joined(quotations)}`, words } : undefined;
}

/** What is known of a file as a whole. What few rules need is found on demand. */
export interface FileContext {
  readonly folder: string;
  readonly repo: RepoFacts;
  /** The commands that the file shows or says to run, by their first word. */
  readonly shown: ReadonlyMap<string, readonly string[]>;
  readonly recommended: Recommended;
  /** The programming languages that the file mostly speaks of. */
  readonly languages: () => readonly ProjectLanguage[];
  /** The closed list of commit types that the file gives. Empty if it gives none. */
  readonly commitTypes: () => readonly string[];
}

/** What is known about one statement and its file. */
export interface SentenceContext extends FileContext {
  readonly statement: Statement;
  /** The nearby statements, which may name an alternative. */
  readonly neighbours: readonly Statement[];
}
