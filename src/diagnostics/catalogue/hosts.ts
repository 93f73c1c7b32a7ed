import { quoted } from "../../base/text.ts";
import { defineError, defineWarning } from "../diagnostic.ts";

export const misshapenSettings = defineError<{ keys: readonly string[]; expected: "object" | "array" }>(
  "misshapen_settings",
  {
    explanation:
      "A host's settings file has another kind of value where our entries belong. Replacing it could lose something of yours, so the file is left as it is.",
    message: ({ keys, expected }) =>
      `${keys.length > 0 ? quoted(keys.join(".")) : "this file"} is not a JSON ${expected}`,
    hint: ({ expected }) => `make it an ${expected}, or remove it`,
  },
);

export const ignoredSettings = defineError<{ host: string; cause: string }>("ignored_settings", {
  explanation:
    "Claude Code and Codex drop a whole settings file for a comment, and Codex drops its hooks.json for an unknown key too. Our rules and hooks go with it, and the host may not say so.",
  message: ({ host, cause }) => `${host} ignores this whole file because of ${cause}`,
  hint: "remove it",
});

export const hooksDisabled = defineWarning<{ setting: string }>("hooks_disabled", {
  explanation: "The host is in `hooks`, but one of its settings in the project keeps it from running `policy hook`.",
  message: ({ setting }) => `${quoted(setting)} switches the policy's hook off`,
  hint: "remove the setting; until then only the host's native rules hold",
});

export const foreignHook = defineWarning<object>("foreign_hook", {
  explanation:
    "An entry in a host's settings runs `policy hook`, and is not as we wrote it. An edited entry is yours, so it stays: it runs beside ours, is not updated, and outlasts `policy eject`.",
  message: "this entry runs `policy hook`, and is not one that `policy` keeps or removes",
  hint: "take that command out of it; a hook of your own goes in an entry of its own",
});

export const hiddenInstructions = defineWarning<{ file: string; host: string; remedy: string }>("hidden_instructions", {
  explanation:
    "Claude Code reads AGENTS.md only in a project that has no CLAUDE.md, and Codex only in a folder that has no AGENTS.override.md. Otherwise the agent does not see the policy block, and learns of a rule only when it is stopped.",
  message: ({ file, host }) => `${quoted(file)} keeps ${host} from reading AGENTS.md, and the policy block in it`,
  hint: ({ remedy }) => remedy,
});
