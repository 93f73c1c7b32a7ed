import { quoted } from "../../base/text.ts";
import { defineError, defineWarning } from "../diagnostic.ts";

export const sourceChanged = defineWarning<{
  id: string;
  was: string;
  now?: string;
  remedy: "sync" | "adopt" | "drop";
}>("source_changed", {
  explanation:
    "The sentence that a rule was adopted from has been reworded or removed. The rule still holds. Moving, re-wrapping, renumbering or emboldening a sentence is no change.",
  message: ({ id, now }) => `the sentence behind ${quoted(id)} has ${now === undefined ? "gone" : "changed"}`,
  notes: ({ was, now }) => [`was: ${was}`, ...(now === undefined ? [] : [`now: ${now}`])],
  hint: ({ id, remedy }) =>
    ({
      sync: "it still gives the same rule; `policy sync` takes the new wording",
      adopt: `the old rule still holds; ${quoted(`policy adopt ${id}`)} takes the new one in its place`,
      drop: `the rule still holds; restore the sentence, or run ${quoted(`policy drop ${id}`)}`,
    })[remedy],
});

export const sourceMissing = defineWarning<{ id: string; file: string; was: string }>("source_missing", {
  explanation: "The file that a rule was adopted from is gone. The rule still holds.",
  message: ({ id, file }) => `${quoted(id)} was adopted from ${quoted(file)}, which is gone`,
  notes: ({ was }) => [`was: ${was}`],
  hint: ({ id }) => `the rule still holds; restore the file, or run ${quoted(`policy drop ${id}`)}`,
});

export const sourceAbsent = defineError<{ file: string }>("source_absent", {
  explanation:
    "policy.yaml holds rules or settings from a file that is not there, and git does not show that it was removed on purpose. A build that leaves out `*.md` is the usual cause. Nothing is written, so policy.yaml keeps its rules.",
  message: ({ file }) => `policy.yaml was compiled from ${quoted(file)}, which is not here`,
  hint: "restore it; if it is gone for good, run `policy sync --prune` to remove its rules",
});

export const targetMoved = defineWarning<{ id: string; detail: string; file: string }>("target_moved", {
  explanation:
    "The tracked files that a path rule covered have moved to paths that it does not match, since the rule last changed, so the rule is stale.",
  message: ({ id }) => `${quoted(id)} no longer protects its files`,
  notes: ({ detail }) => [detail],
  hint: ({ file }) =>
    `point the rule in ${file} at their new place; if the old path is still meant, change its \`reason\``,
});

export const pendingCandidate = defineWarning<{ id: string }>("pending_candidate", {
  explanation:
    "A sentence gives a rule that nobody has adopted or dropped. Only `validate --fail-on-pending` reports it.",
  message: ({ id }) => `this sentence gives the rule ${quoted(id)}, which is not enforced yet`,
  hint: ({ id }) => `run ${quoted(`policy adopt ${id}`)} or ${quoted(`policy drop ${id}`)}`,
});
