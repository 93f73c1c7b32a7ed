import { quoted } from "../../base/text.ts";
import { defineError } from "../diagnostic.ts";

export const packEdited = defineError<{ name: string }>("pack_edited", {
  explanation: "The files of an installed pack are not the ones that `.agentkit/packs.lock` pins.",
  message: ({ name }) => `the pack ${quoted(name)} has been edited since it was installed`,
  hint: "`policy install` restores it; to switch one of its rules off, use `waive` in POLICY.md",
});

export const packMissing = defineError<{ name: string; path: string }>("pack_missing", {
  explanation: "A pinned pack is not in the project. Going on without it would drop its rules.",
  message: ({ name, path }) => `the pack ${quoted(name)} is pinned, but ${quoted(path)} holds no policy`,
  hint: ({ name }) => `\`policy install\` restores it, and ${quoted(`policy install --remove ${name}`)} removes it`,
});
