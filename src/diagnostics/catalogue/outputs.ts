import { quoted } from "../../base/text.ts";
import { defineError, defineWarning } from "../diagnostic.ts";

export const damagedBlock = defineError<{ file: string }>("damaged_block", {
  explanation:
    "A marker of the `<policy_system>` block is missing, doubled or out of order. Our text then cannot be told from yours, so nothing is written.",
  message: ({ file }) => `the markers of the policy block in ${quoted(file)} do not pair up`,
  hint: 'leave one `<policy_system priority="1">` line and one `</policy_system>` line after it, or remove both',
});

export const blockInFence = defineWarning<object>("block_in_fence", {
  explanation:
    "A code fence above the `<policy_system>` block is never closed. The agent would take the block for an example, and so would `policy sync` once another fence follows it.",
  message: "this code fence is never closed, so the policy block lies inside it",
  hint: "close it above the block",
});

export const instructionsTooLong = defineWarning<{ files: readonly string[]; bytes: number }>("instructions_too_long", {
  explanation:
    "Codex reads 32 KiB of AGENTS.md files in all, from the root down to where it starts, and cuts off the rest.",
  message: ({ files, bytes }) =>
    `${files.map(quoted).join(" with ")} comes to ${Math.ceil(bytes / 1024)} KiB, and Codex reads only the first 32`,
  hint: "shorten it, move rules into the POLICY.md of their folder, or raise `project_doc_max_bytes` in Codex's config.toml",
});

export const foreignFile = defineError<{ path: string }>("foreign_file", {
  explanation: "A file that we did not write stands where a target's output goes. It is never overwritten.",
  message: ({ path }) => `${quoted(path)} was not written by \`policy\`, and is in the way`,
  hint: "rename it; the host reads every file in that folder",
});

export const ignoredOutput = defineWarning<{ path: string }>("ignored_output", {
  explanation: "Git ignores a generated file, so no other clone gets the rules in it.",
  message: ({ path }) => `git ignores ${quoted(path)}`,
  hint: ({ path }) =>
    `so that other clones get it, take it out of .gitignore, or run ${quoted(`git add --force ${path}`)}`,
});

export const linkedOutput = defineWarning<{ path: string }>("linked_output", {
  explanation:
    "Codex's rules file is a link, which Codex is reported to skip, or git has checked a generated file's link out as text, which no host follows.",
  message: ({ path }) => `${quoted(path)} is a link that its host may not follow`,
  hint: "remove the link, and run `policy sync` to put a plain file there",
});
