import { mayBeCommand } from "../../grammar/sentence/shapes.ts";
import { groupBy, unique } from "../base/collections.ts";
import type { RepoFacts } from "../ir/instructions.ts";
import { namesOf } from "./meaning/names.ts";
import { understand } from "./meaning/parsed-statement.ts";
import { some } from "./meaning/words.ts";
import type { Statement } from "./outline/statement.ts";
import { recommendedIn } from "./recommended.ts";
import { programOf } from "./rules/command-text.ts";
import type { FileContext } from "./rules/extraction.ts";

/** Enough to know how a program is run, and few enough to look through for every ban. */
const MOST_SHOWN = 40;

function commandsShown(statement: Statement): string[] {
  // A fence with no language may hold code, but hardly a line of plain words and flags.
  if (statement.layout === "line") return statement.parts.slice(0, 1).filter((code) => /^[^(){};]*$/.test(code));
  const runs = understand(statement).orders.filter(({ verbs }) => some(verbs, "run"));
  return runs.flatMap(({ objects }) => namesOf(objects));
}

export function settingOf(statements: readonly Statement[], folder: string, evidence: RepoFacts): FileContext {
  const commands = unique(statements.flatMap(commandsShown)).filter(mayBeCommand);
  const shown = [...groupBy(commands, programOf)].map(([program, all]) => [program, all.slice(0, MOST_SHOWN)] as const);
  return {
    folder,
    evidence,

    shown: new Map(shown),
    recommended: statements.flatMap(recommendedIn),
  };
}
