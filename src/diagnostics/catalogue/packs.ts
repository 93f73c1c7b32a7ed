import { quoted } from "../../base/text.ts";
import { define } from "../diagnostic.ts";

export const packEdited = define<{ name: string }>({
  code: "pack_edited",
  severity: "error",
  explanation: "The files of an installed pack are not the ones that `.agentkit/packs.lock` pins.",
  describe: ({ name }) => ({
    message: `the pack ${quoted(name)} has been edited since it was installed`,
    hint: "`policy install` restores it; to switch one of its rules off, use `waive` in POLICY.md",
  }),
});

export const packMissing = define<{ name: string; path: string }>({
  code: "pack_missing",
  severity: "error",
  explanation: "A pinned pack is not in the project. Going on without it would drop its rules.",
  describe: ({ name, path }) => ({
    message: `the pack ${quoted(name)} is pinned, but ${quoted(path)} holds no policy`,
    hint: `\`policy install\` restores it, and ${quoted(`policy install --remove ${name}`)} removes it`,
  }),
});
