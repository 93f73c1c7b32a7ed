import { listOf } from "../../src/base/collections.ts";
import type { ToolOperation } from "../../src/host/events.ts";
import {
  fetchTool,
  fileTool,
  grepOperations,
  type MessageFields,
  objectIn,
  optionalTexts,
  type Protocol,
  requiredText,
  searchOperations,
  writeTool,
} from "../../src/host/protocol.ts";
import { entryOfProgram } from "../../src/programs/lookup.ts";
import { parseScript } from "../../src/shell/bash/parse.ts";

const shell = (input: MessageFields): ToolOperation[] => [
  { kind: "shell", script: requiredText(input, "command"), shell: "system" },
];
const patch = (input: MessageFields): ToolOperation[] => [{ kind: "patch", patch: requiredText(input, "input") }];
const grep = (input: MessageFields): ToolOperation[] =>
  grepOperations(input, [...optionalTexts(input, "paths"), ...optionalTexts(input, "path")]);
const create = writeTool("path", { content: "file_text" });
const edit = writeTool("path", { old_string: "old_str", new_string: "new_str" });
const view = fileTool("read", "path");

/** Some models get one tool in place of `view`, `create` and `edit`, whose `command` says which is meant. */
function editor(input: MessageFields): ToolOperation[] {
  if (input.command === "view") return view(input);
  if (input.command === "create") return create(input);
  return edit(input.command === "insert" ? { ...input, old_str: "" } : input);
}

/**
 * Keys that are typed into a running session, where a shell may read them. A lone word that names no known program is
 * an answer to a prompt, such as a password. So is text that Bash cannot parse.
 */
function typed(input: MessageFields, shell?: "powershell"): ToolOperation[] {
  const keys = optionalTexts(input, "input").join("");
  const script = keys
    .replaceAll("{enter}", "\n")
    .replace(/\{(?:up|down|left|right|backspace)\}/g, "")
    .trim();
  const isAnswer = !/\s/.test(script) ? !entryOfProgram(script) : !shell && typeof parseScript(script) === "string";
  return isAnswer ? [] : [{ kind: "shell", script, shell }];
}

/** The CLI sends Claude Code's names to a hook that is wired in PascalCase, and its own names to any other. */
export const CLI_TOOLS: Protocol["tools"] = {
  Bash: shell,
  bash: (input) => [{ kind: "shell", script: requiredText(input, "command") }],
  powershell: (input) => [{ kind: "shell", script: requiredText(input, "command"), shell: "powershell" }],
  write_bash: (input) => typed(input),
  write_powershell: (input) => typed(input, "powershell"),
  Write: create,
  create,
  Edit: (input) => ("input" in input ? patch(input) : editor(input)),
  edit,
  str_replace_editor: editor,
  Read: view,
  view,
  Grep: grep,
  grep,
  rg: grep,
  WebFetch: fetchTool("url"),
  web_fetch: fetchTool("url"),
};

const replace = writeTool("filePath", { old_string: "oldString", new_string: "newString" });

/** `grep_search` ignores case, and takes its query for a regular expression unless `isRegexp` is false. */
function grepSearch(input: MessageFields): ToolOperation[] {
  return searchOperations({ pattern: input.query }, ".", optionalTexts(input, "includePattern"), [
    "--ignore-case",
    ...(input.isRegexp === false ? ["--fixed-strings"] : []),
    ...(input.includeIgnoredFiles ? ["--no-ignore"] : []),
  ]);
}

export const VS_CODE_TOOLS: Protocol["tools"] = {
  run_in_terminal: shell,
  send_to_terminal: shell,
  create_file: fileTool("write", "filePath"),
  create_directory: fileTool("write", "dirPath"),
  replace_string_in_file: replace,
  multi_replace_string_in_file: (input) => listOf(input.replacements).map(objectIn).flatMap(replace),
  // `code` has new lines among old ones. Taken as the whole file, only the new lines count as added.
  insert_edit_into_file: writeTool("filePath", { content: "code" }),
  edit_notebook_file: fileTool("write", "filePath"),
  apply_patch: patch,
  read_file: fileTool("read", "filePath"),
  view_image: fileTool("read", "filePath"),
  grep_search: grepSearch,
  fetch_webpage: fetchTool("urls"),
};
