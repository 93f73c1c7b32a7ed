import { structuredPatch } from "diff";
import { type FileChange, isChanged } from "../../base/project-files.ts";
import { sourceFile } from "../../base/source.ts";
import { bold, cyan, dim, green, red, yellow } from "../../base/style.ts";
import type { Removal } from "../../frontend/upkeep/removals.ts";
import { reportFile } from "../../workspace/reported.ts";

/** The largest edit distance to compute, because a diff takes quadratic time in it. */
const MAX_EDITS = 2000;

export function showChanges(changes: readonly FileChange[]): string[] {
  return changes.filter(isChanged).map((change) => `${green(reportFile(change).status.padEnd(7))} ${change.path}`);
}

export function showRemovals(removed: readonly Removal[], verb: string): string[] {
  return removed.map(({ kind, name, file }) => {
    if (kind === "source")
      return `${yellow(verb)} ${name} from the policy, since it has no rule or setting; give it \`rules: []\` to keep it in`;
    return `${yellow(verb)} ${kind} ${name}${file === undefined ? "" : dim(` (from ${file})`)}`;
  });
}

export function showPatchLine(line: string): string {
  if (line.startsWith("+")) return green(line);
  return line.startsWith("-") ? red(line) : line;
}

export function showDiff({ path, before = "", after = "" }: FileChange): string {
  const [old, fresh] = [sourceFile(path, before).text, sourceFile(path, after).text];
  const patch = structuredPatch(path, path, old, fresh, "", "", { context: 2, maxEditLength: MAX_EDITS });
  const hunks = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    cyan(`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`),
    ...lines.map(showPatchLine),
  ]);
  return [bold(`--- a/${path}`), bold(`+++ b/${path}`), ...(hunks ?? [dim("(too many changes to show)")])].join("\n");
}
