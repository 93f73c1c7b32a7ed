import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { writeAtomically } from "../../io/atomic-write.lazy.ts";
import { excludeFromGit } from "../../io/keep-out-of-git.lazy.ts";
import { linesOf } from "../store/journal.ts";

const HEAD = { from: 0, to: 4096 };

/** An empty file, as `mktemp` makes, holds nothing to lose. */
function mayReplace(file: string): boolean {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) return true;
  if (!stats.isFile()) return false;
  const lines = [...linesOf(file, HEAD)];
  const isReport = lines[0] === "<!doctype html>" && lines.some((line) => line.endsWith(": policy report</title>"));
  return stats.size === 0 || isReport;
}

/** The page shows commands and prompts, so it is for its owner alone, and git ignores it wherever it is. */
export function writeReport(file: string, page: string): void {
  if (!mayReplace(file))
    throw new UserError("not_a_report", `${quoted(file)} is not a report, and so was not replaced`);
  writeAtomically(file, page, { mode: 0o600 });
  excludeFromGit(path.dirname(file), [path.basename(file)]);
}
