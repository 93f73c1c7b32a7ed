import { quoted } from "../../base/text.ts";
import { define } from "../diagnostic.ts";

export const sourceChanged = define<{ id: string; was: string; now?: string; remedy: "sync" | "adopt" | "drop" }>({
  code: "source_changed",
  severity: "warning",
  explanation:
    "The sentence that a rule was adopted from has been reworded or removed. The rule still holds. Moving, re-wrapping, renumbering or emboldening a sentence is no change.",
  describe: ({ id, was, now, remedy }) => ({
    message: `the sentence behind ${quoted(id)} has ${now === undefined ? "gone" : "changed"}`,
    notes: [`was: ${was}`, ...(now === undefined ? [] : [`now: ${now}`])],
    hint: {
      sync: "it still gives the same rule; `policy sync` takes the new wording",
      adopt: `the old rule still holds; ${quoted(`policy adopt ${id}`)} takes the new one in its place`,
      drop: `the rule still holds; restore the sentence, or run ${quoted(`policy drop ${id}`)}`,
    }[remedy],
  }),
});

export const sourceMissing = define<{ id: string; file: string; was: string }>({
  code: "source_missing",
  severity: "warning",
  explanation: "The file that a rule was adopted from is gone. The rule still holds.",
  describe: ({ id, file, was }) => ({
    message: `${quoted(id)} was adopted from ${quoted(file)}, which is gone`,
    notes: [`was: ${was}`],
    hint: `the rule still holds; restore the file, or run ${quoted(`policy drop ${id}`)}`,
  }),
});

export const sourceAbsent = define<{ file: string }>({
  code: "source_absent",
  severity: "error",
  explanation:
    "policy.yaml holds rules or settings from a file that is not there, and git does not show that it was removed on purpose. A build that leaves out `*.md` is the usual cause. Nothing is written, so policy.yaml keeps its rules.",
  describe: ({ file }) => ({
    message: `policy.yaml was compiled from ${quoted(file)}, which is not here`,
    hint: "restore it; if it is gone for good, stage its removal in git, or run `policy sync --prune` to remove its rules",
  }),
});

export const targetMoved = define<{ id: string; detail: string; file: string }>({
  code: "target_moved",
  severity: "warning",
  explanation:
    "The tracked files that a path rule covered have moved to paths that it does not match, since the rule last changed, so the rule is stale.",
  describe: ({ id, detail, file }) => ({
    message: `${quoted(id)} no longer protects its files`,
    notes: [detail],
    hint: `point the rule in ${file} at their new place; if the old path is still meant, change its \`reason\``,
  }),
});

export const pendingCandidate = define<{ id: string }>({
  code: "pending_candidate",
  severity: "warning",
  explanation:
    "A sentence gives a rule that nobody has adopted or dropped. Only `validate --fail-on-pending` reports it.",
  describe: ({ id }) => ({
    message: `this sentence gives the rule ${quoted(id)}, which is not enforced yet`,
    hint: `run ${quoted(`policy adopt ${id}`)} or ${quoted(`policy drop ${id}`)}`,
  }),
});
