import { quoted } from "../../base/words.ts";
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
