// Evaluates one path as it is written, without its links or its contents.
import { once } from "../base/collections.ts";
import { baseName, folderName, joinPath } from "../base/paths.ts";
import { type LimitedAccess, type PathEffect, UNKNOWN_PART } from "../ir/effect.ts";
import type { ChangeKind } from "../ir/written.ts";
import type { ResolvedPath } from "../patterns/glob.ts";
import { isNewFile } from "../programs/path-effects.ts";
import { type EvalContext, shownPath } from "./context.ts";
import { matchRules } from "./matchers.ts";
import { type Verdict, verdictOf } from "./verdict.ts";

type FileAction = Pick<PathEffect, "access" | "deletes" | "change" | "only" | "content"> & {
  /** The path is one of several that a partly known path may be. */
  readonly isExample?: boolean;
};

function limitOf({ system }: EvalContext, action: FileAction, path: string): LimitedAccess | undefined {
  const { only, content, isExample } = action;
  if (only || !content) return only;
  return content().appends || (!isExample && isNewFile(system, path)) ? "add" : undefined;
}

/**
 * What a write does to a path, compared with `HEAD`. These are no change, as in a diff from git: deleting what `HEAD`
 * lacks, writing to a folder, and setting a committed file's mode or times.
 */
function changeOf(
  { system }: EvalContext,
  { deletes, change, only }: FileAction,
  path: string,
): ChangeKind | undefined {
  if (change) return change === "none" ? undefined : change;
  if (path.includes(UNKNOWN_PART)) return deletes ? "delete" : "create";
  if (system.namesIn(path)) return undefined;
  const folder = system.resolveLinks(folderName(path) || "/");
  if (!system.gitStatus(folder).isCommitted(joinPath(folder, baseName(path)))) return deletes ? undefined : "create";
  if (only === "metadata") return undefined;
  return deletes ? "delete" : "modify";
}

export function evaluateSinglePath(
  context: EvalContext,
  action: FileAction,
  location: ResolvedPath,
  description: string,
): Verdict {
  const { access } = action;
  const path = `/${location.root?.join("/") ?? ""}`;
  const input = {
    path: shownPath(location),
    outside_project: location.project === undefined,
    // This is a getter because it reads the disk, and is seldom needed.
    get only() {
      return limitOf(context, action, path);
    },
  };
  const uses = access === "commit" ? [] : [{ name: `file.${access}`, input }];
  const change = once(() => changeOf(context, action, path));
  const matches = matchRules(context, { kind: "file", access, change, location, uses, input, description });
  return verdictOf(matches.map((match) => ({ ...match, path })));
}
