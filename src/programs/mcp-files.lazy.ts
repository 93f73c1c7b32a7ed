// The file tools of MCP servers. No standard names them, so a tool is known by the words of its name and its arguments.
import { isRecord, listOf } from "../base/collections.ts";
import { resolvePath } from "../base/paths.ts";
import type { CapabilityUse, PathEffect } from "../ir/effect.ts";

const READS = /^(?:read|get|view|cat|open|head|tail|load|upload)$/;
const WRITES = /^(?:write|edit|create|append|insert|replace|update|modify|patch|save|touch)$/;
const DELETES = /^(?:delete|remove|rm|trash)$/;
const TRANSFERS = /^(?:move|rename|copy)$/;
const FILE_NOUNS = /^(?:files?|directory|folder|dir|block|lines?|symbol|content|regex)$/;
/** The tool tells of a file without giving its text. */
const METADATA = /^(?:info|metadata|stats?|exists|size|tree|list|problems|overview)$/;
const FILE_SERVER = /^(?:fs|files?|.*file[-_]?system.*)$/i;

/** The server or an argument shows that the path is on another machine. */
const REMOTE_SERVER = /git(?:hub|lab|ea)|bitbucket|drive|dropbox|\bbox\b|s3|storage|ssh|ftp|remote|sandbox|e2b|cloud/i;
const REMOTE_ARGUMENT = /^(?:owner|repo(?:sitory)?|project_?id|bucket|host(?:name)?|(?:container|sandbox|pod).*)$/i;

const PATH_ARGUMENT =
  /^(?:(?:file|relative|absolute|target)?_?paths?|file(?:_?name)?|pathInProject|source|src|from|old_?path)$/i;
const DESTINATION_ARGUMENT = /^(?:destination|dest|to|target|new_?path)(?:_?path)?$/i;

/** The text of `write_file` and `edit_file`, under the names that the reference file server gives their arguments. */
function textOf({ content, edits, mode }: CapabilityUse["input"], writesWhole: boolean): Partial<PathEffect> {
  if (writesWhole && typeof content === "string")
    return { content: () => ({ text: content, appends: mode === "append" }) };
  const replacements = listOf(edits)
    .filter(isRecord)
    .flatMap(({ oldText: old, newText }) =>
      typeof old === "string" && typeof newText === "string" ? { old, new: newText } : [],
    );
  return replacements.length > 0 ? { edit: () => ({ replacements }) } : {};
}

/** The reads and writes of a call to an MCP tool, whose capability is `mcp.SERVER.TOOL`. */
export function mcpFileEffects({ name, input }: CapabilityUse, cwd: string, home: string): PathEffect[] {
  const [, server = "", tool = ""] = /^mcp\.([^.]*)\.(.*)/.exec(name) ?? [];
  const words = tool.split(/[-_.]|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  const has = (kind: RegExp): boolean => words.some((word) => kind.test(word));
  const isRemote = REMOTE_SERVER.test(server) || Object.keys(input).some((key) => REMOTE_ARGUMENT.test(key));
  if (isRemote || has(METADATA) || !(has(FILE_NOUNS) || FILE_SERVER.test(server))) return [];

  const effects = (access: "read" | "write", argument: RegExp, recursive = false): PathEffect[] =>
    Object.entries(input)
      .flatMap(([key, value]) => (argument.test(key) ? listOf(value) : []))
      .filter((text): text is string => typeof text === "string" && /^(?!\w\w+:\/\/)./.test(text))
      .map((text) => (/^~(?:\/|$)/.test(text) ? resolvePath(home, `.${text.slice(1)}`) : resolvePath(cwd, text)))
      .map((path) => ({ kind: "path", access, path, recursive }));
  if (has(TRANSFERS)) {
    const removed = words.includes("copy")
      ? []
      : effects("write", PATH_ARGUMENT, true).map((each) => ({ ...each, deletes: true }));
    return [...effects("read", PATH_ARGUMENT, true), ...removed, ...effects("write", DESTINATION_ARGUMENT)];
  }
  if (!has(WRITES) && !has(DELETES)) return has(READS) ? effects("read", PATH_ARGUMENT) : [];
  if (input.dryRun === true) return effects("read", PATH_ARGUMENT, has(DELETES));
  // `delete_lines` changes a file, and does not delete it.
  const write = has(DELETES)
    ? { deletes: !has(/^(?:block|lines?|symbol|content|regex)$/) }
    : textOf(input, words.includes("write"));
  return effects("write", PATH_ARGUMENT, has(DELETES)).map((each) => ({ ...each, ...write }));
}
