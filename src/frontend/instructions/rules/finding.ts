import { joined } from "../../../base/words.ts";
import type { Doubt, Evidence, RecommendedCommand } from "../../../ir/instructions.ts";
import type { RuleSpec } from "../../../ir/rule-spec.ts";
import type { Statement } from "../outline/statement.ts";

export type Draft = Omit<RuleSpec, "id">;

/** Why an order that names a command gives no rule. */
export type Obstacle = "conditional" | "untimed" | "compound" | "sample";

export type Finding =
  | { readonly draft: Draft; readonly basis?: Statement; readonly doubt?: Doubt; readonly obstacle?: undefined }
  | { readonly obstacle: Obstacle; readonly draft?: undefined; readonly basis?: undefined };

export const hasRule = (findings: readonly Finding[]): boolean => findings.some(({ draft }) => draft);

/** The doubt that these words of a sentence cast on its rule, if there are any. */
export function doubtOver(words: readonly string[]): Doubt | undefined {
  const quotations = words.map((each) => `"${each}"`);
  return words.length > 0 ? { reason: `the rule takes no account of ${joined(quotations)}`, words } : undefined;
}

/** What is known of a file as a whole. */
export interface Setting {
  readonly folder: string;
  readonly evidence: Evidence;
  /** The commands that the file shows or says to run, by their first word. */
  readonly shown: ReadonlyMap<string, readonly string[]>;
  readonly recommended: readonly RecommendedCommand[];
}

/** Where an order stands. */
export interface Site extends Setting {
  readonly statement: Statement;
  /** The statements around it, where its remedy may be. */
  readonly neighbours: readonly Statement[];
}
