// Evaluates one path as it is written, without its links or its contents.
import type { Access } from "../ir/rule.ts";
import type { ResolvedPath } from "../patterns/glob.ts";
import { type EvalContext, shownPath } from "./context.ts";
import { matchRules } from "./matchers.ts";
import { type Verdict, verdictOf } from "./verdict.ts";

export const GERUNDS: Readonly<Record<Access, string>> = { write: "writing", read: "reading", commit: "committing" };

export function evaluateSinglePath(
  context: EvalContext,
  access: Access,
  location: ResolvedPath,
  description: string,
): Verdict {
  const input = { path: shownPath(location), outside_project: location.project === undefined };
  const uses = access === "commit" ? [] : [{ name: `file.${access}`, input }];
  const matches = matchRules(context, { kind: "file", access, location, uses, input, description });
  return verdictOf(matches.map((match) => ({ ...match, path: `/${location.root?.join("/") ?? ""}` })));
}
