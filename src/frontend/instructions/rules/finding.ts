import type { Evidence } from "../../../ir/instructions.ts";
import type { RuleSpec } from "../../../ir/rule-spec.ts";
import type { Statement } from "../outline/statement.ts";

export type Draft = Omit<RuleSpec, "id">;

/** Why an order gives no rule. */
export type Obstacle = "conditional" | "content" | "unnamed" | "untimed";

export type Finding =
  | { readonly draft: Draft; readonly basis?: Statement; readonly obstacle?: undefined }
  | { readonly obstacle: Obstacle; readonly draft?: undefined; readonly basis?: undefined };

/** What is known of a file as a whole. */
export interface Setting {
  readonly folder: string;
  readonly evidence: Evidence;
  /** The files that a Cursor rule is for. Empty if it is for all. */
  readonly globs: readonly string[];
  /** The commands that the file shows or says to run, by their first word. */
  readonly shown: ReadonlyMap<string, readonly string[]>;
}

/** Where an order stands. */
export interface Site extends Setting {
  readonly statement: Statement;
  /** The statements around it, where its remedy may be. */
  readonly neighbours: readonly Statement[];
}
