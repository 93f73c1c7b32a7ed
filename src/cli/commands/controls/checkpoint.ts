import { badArguments } from "../../../base/errors.ts";
import { cyan, dim, green, red, table } from "../../../base/style.ts";
import { counted } from "../../../base/text.ts";
import type { Changes } from "../../../controls/checkpoints/changes.ts";
import {
  checkpointHistory,
  createCheckpoint,
  deleteCheckpoints,
  diffCheckpoint,
  type HistoryEntry,
  restoreCheckpoint,
  type RestoreReport,
} from "../../../controls/checkpoints/checkpoints.lazy.ts";
import { describeLeftOut, type LeftOut } from "../../../controls/checkpoints/left-out.ts";
import type { Checkpoint } from "../../../controls/checkpoints/store.ts";
import { localTime } from "../../../base/local-time.ts";
import { defineCommand } from "../../command.ts";
import { showPatchLine } from "../../show/changes.ts";

/** The files that `checkpoint list` shows for each checkpoint, without `--verbose`. */
const MAX_FILES_LISTED = 10;

function showChanges({ files, added, removed }: Changes, max = Infinity): string {
  if (files.length === 0) return dim("  no changes");
  const rows = files.slice(0, max).map((change) => {
    const lines = change.added === null ? [dim("binary"), ""] : [green(`+${change.added}`), red(`-${change.removed}`)];
    return ["", ...lines, change.status === "modified" ? change.file : `${change.file} ${dim(`(${change.status})`)}`];
  });
  const total = ["", green(`+${added}`), red(`-${removed}`), counted(files.length, "file")];
  return table([total, ...rows, ...(files.length > max ? [["", "", "", dim(`and ${files.length - max} more`)]] : [])]);
}

function showHeading({ id, time, label }: Checkpoint): string {
  return `${cyan(id)}  ${dim(localTime(time))}  ${label}`;
}

function showLeftOut(lead: string, leftOut: readonly LeftOut[]): string[] {
  return leftOut.length > 0 ? [`${lead}: ${describeLeftOut(leftOut)}.`] : [];
}

function showEntry(entry: HistoryEntry, max: number): string {
  const uncounted = entry.uncounted && dim(`  the changes since cannot be counted: ${entry.uncounted}`);
  return `${showHeading(entry)}\n${uncounted ?? showChanges(entry, max)}`;
}

function showRestored(report: RestoreReport): string {
  const { id, undo, written, deleted, left_alone, left_out, head, head_moved, still_staged } = report;
  const headNote = `HEAD has moved since, and stays where it is.${head ? ` It was at ${head.slice(0, 10)}.` : ""}`;
  const stagedNote = `The index stays as it is, with undone changes to ${counted(still_staged.length, "file")} still staged. \`git reset\` unstages everything.`;
  return [
    ...written.map((file) => `  ${green("written")}  ${file}`),
    ...deleted.map((file) => `  ${red("deleted")}  ${file}`),
    `Restored ${cyan(id)}: ${counted(written.length, "file")} written, ${deleted.length} deleted.`,
    ...showLeftOut("Not saved, and so not restored", left_out),
    ...left_alone.map((file) => `Left alone, since it is or was ignored, or an unsaved file is in its way: ${file}`),
    ...(head_moved ? [headNote] : []),
    ...(still_staged.length > 0 ? [stagedNote] : []),
    `To undo this, run \`policy checkpoint restore ${undo}\`.`,
  ].join("\n");
}

export const checkpointCreate = defineCommand({
  name: "checkpoint create",
  summary: "save the project's files as they are now",
  options: { label: { value: "text", help: "what to call it in the list" } },
  run({ root, flags }) {
    const taken = createCheckpoint(root, flags.label ?? "");
    return { data: taken, text: () => [showHeading(taken), ...showLeftOut("Not saved", taken.left_out)].join("\n") };
  },
});

export const checkpointList = defineCommand({
  name: "checkpoint list",
  summary: "list the checkpoints, each with what changed between it and the next",
  run({ root, flags }) {
    const checkpoints = checkpointHistory(root);
    const max = flags.verbose ? Infinity : MAX_FILES_LISTED;
    const text = (): string =>
      checkpoints.map((each) => showEntry(each, max)).join("\n\n") || "There are no checkpoints yet.";
    return { data: { checkpoints }, text };
  },
});

export const checkpointDiff = defineCommand({
  name: "checkpoint diff",
  operands: "<id>",
  summary: "show what has changed since a checkpoint, which is what restoring it would undo",
  options: { patch: { help: "show the changed lines too" } },
  run({ root, flags, operands: [id = ""] }) {
    const diff = diffCheckpoint(root, id, flags.patch);
    const text = (): string =>
      [
        showHeading(diff),
        showChanges(diff),
        ...showLeftOut("Not saved, and so not compared", diff.left_out),
        ...(diff.patch ? ["", ...diff.patch.trimEnd().split(/\r?\n/).map(showPatchLine)] : []),
      ].join("\n");
    return { data: diff, text };
  },
});

export const checkpointRestore = defineCommand({
  name: "checkpoint restore",
  operands: "<id>",
  summary: "put the project's files back as they were, after saving them as they are",
  run({ root, operands: [id = ""] }) {
    const report = restoreCheckpoint(root, id);
    return { data: report, text: () => showRestored(report) };
  },
});

export const checkpointDelete = defineCommand({
  name: "checkpoint delete",
  operands: "[id...]",
  summary: "remove checkpoints, with their copies of the files",
  options: { all: { help: "remove all of this project's checkpoints" } },
  run({ root, flags, operands }) {
    if (flags.all === operands.length > 0) throw badArguments("give either the ids of checkpoints or --all");
    const deleted = deleteCheckpoints(root, flags.all ? "all" : operands);
    const text = (): string =>
      [...deleted.map(showHeading), `Deleted ${counted(deleted.length, "checkpoint")}.`].join("\n");
    return { data: { deleted: deleted.map(({ id }) => id) }, text };
  },
});
