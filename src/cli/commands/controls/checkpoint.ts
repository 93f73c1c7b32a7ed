import { cyan, dim, green, red, table } from "../../../base/style.ts";
import { counted } from "../../../base/words.ts";
import {
  type Changes,
  changesBetween,
  historyOf,
  patchBetween,
  stagedOtherwise,
} from "../../../controls/checkpoints/changes.ts";
import { type Restored, restoreCheckpoint } from "../../../controls/checkpoints/restore.ts";
import { snapshot, worktreeOf } from "../../../controls/checkpoints/snapshot.ts";
import {
  type Checkpoint,
  findCheckpoint,
  headOf,
  pruneCheckpoints,
  saveCheckpoint,
} from "../../../controls/checkpoints/store.ts";
import { localTime } from "../../../controls/local-time.ts";
import { defineCommand } from "../../command.ts";

/** Of each checkpoint in the list, without `--verbose`. */
const MOST_FILES_LISTED = 10;

function showChanges({ files, added, removed }: Changes, most = Infinity): string {
  if (files.length === 0) return dim("  no changes");
  const rows = files.slice(0, most).map((change) => {
    const lines = change.added === null ? [dim("binary"), ""] : [green(`+${change.added}`), red(`-${change.removed}`)];
    return ["", ...lines, change.status === "modified" ? change.file : `${change.file} ${dim(`(${change.status})`)}`];
  });
  const total = ["", green(`+${added}`), red(`-${removed}`), counted(files.length, "file")];
  return table([
    total,
    ...rows,
    ...(files.length > most ? [["", "", "", dim(`and ${files.length - most} more`)]] : []),
  ]);
}

function showHeading({ id, time, label }: Checkpoint): string {
  return `${cyan(id)}  ${dim(localTime(time))}  ${label}`;
}

function showPatch(patch: string): string {
  const showLine = (line: string): string => {
    if (line.startsWith("+")) return green(line);
    return line.startsWith("-") ? red(line) : line;
  };
  return patch.trimEnd().split(/\r?\n/).map(showLine).join("\n");
}

function showRestored(
  { id, head }: Checkpoint,
  { undo, written, deleted, left_alone }: Restored,
  moved: boolean,
  staged: readonly string[],
): string {
  return [
    `Restored ${cyan(id)}: ${counted(written.length, "file")} written, ${deleted.length} deleted.`,
    ...left_alone.map((file) => `Left alone, since it is or was ignored, or an ignored file is in its way: ${file}`),
    ...(moved ? [`HEAD has moved since, and stays where it is.${head ? ` It was at ${head.slice(0, 10)}.` : ""}`] : []),
    ...(staged.length > 0
      ? [
          `The index stays as it is, with undone changes to ${counted(staged.length, "file")} still staged. \`git reset\` unstages everything.`,
        ]
      : []),
    `To undo this, run \`policy checkpoint restore ${undo.id}\`.`,
  ].join("\n");
}

export const checkpointCreate = defineCommand({
  name: "checkpoint create",
  summary: "save the working tree as it is now",
  options: { label: { value: "text", help: "what to call it in the list" } },
  run({ root, flags }) {
    const worktree = worktreeOf(root);
    const checkpoint = saveCheckpoint(worktree, flags.label ?? "");
    pruneCheckpoints(worktree);
    return { data: checkpoint, text: () => showHeading(checkpoint) };
  },
});

export const checkpointList = defineCommand({
  name: "checkpoint list",
  summary: "list the checkpoints, each with what changed between it and the next",
  options: {},
  run({ root, flags }) {
    const checkpoints = historyOf(worktreeOf(root));
    const most = flags.verbose ? Infinity : MOST_FILES_LISTED;
    const text = (): string =>
      checkpoints.map((each) => `${showHeading(each)}\n${showChanges(each, most)}`).join("\n\n") ||
      "There are no checkpoints yet.";
    return { data: { checkpoints }, text };
  },
});

export const checkpointDiff = defineCommand({
  name: "checkpoint diff",
  operands: "<id>",
  summary: "show what has changed since a checkpoint, which is what restoring it would undo",
  options: { patch: { help: "show the changed lines too" } },
  run({ root, flags, operands: [id = ""] }) {
    const worktree = worktreeOf(root);
    const checkpoint = findCheckpoint(worktree, id);
    const now = snapshot(worktree);
    const changes = changesBetween(worktree, checkpoint.tree, now);
    const patch = flags.patch ? patchBetween(worktree, checkpoint.tree, now) : undefined;
    return {
      data: { ...checkpoint, ...changes, patch },
      text: () => [showHeading(checkpoint), showChanges(changes), ...(patch ? ["", showPatch(patch)] : [])].join("\n"),
    };
  },
});

export const checkpointRestore = defineCommand({
  name: "checkpoint restore",
  operands: "<id>",
  summary: "put the working tree back as it was, after saving it as it is",
  options: {},
  run({ root, operands: [id = ""] }) {
    const worktree = worktreeOf(root);
    const checkpoint = findCheckpoint(worktree, id);
    const restored = restoreCheckpoint(worktree, checkpoint);
    const moved = headOf(worktree) !== checkpoint.head;
    const staged = stagedOtherwise(worktree, checkpoint.tree, [...restored.written, ...restored.deleted]);
    return {
      data: { id: checkpoint.id, ...restored, undo: restored.undo.id, head_moved: moved, still_staged: staged },
      text: () => showRestored(checkpoint, restored, moved, staged),
    };
  },
});
