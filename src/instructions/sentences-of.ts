import type { SourceFile } from "../base/source.ts";
import type { Sentence } from "../ir/instructions.ts";
import { outlineOf } from "./outline/outline.ts";
import { citations } from "./outline/statement.ts";

/**
 * Every sentence that a rule from this file could cite: what drift is judged on. Only the grammar can tell whether a
 * sentence depends on its context, so each is here alone, and again after each of its contexts.
 */
export function sentencesOf(file: SourceFile): readonly Sentence[] {
  return (outlineOf(file) ?? []).flatMap(citations);
}
