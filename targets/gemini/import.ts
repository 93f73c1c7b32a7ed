// https://geminicli.com/docs/reference/policy-engine
import { type ForeignEntry, type ImportResult, jsonValue, tomlValue } from "../../src/backend/host-setup.ts";
import {
  commandPattern,
  commandRule,
  entriesInJson,
  type ImportedAction,
  textsIn,
  unreadableFile,
} from "../../src/backend/native/foreign-rules.ts";
import { isRecord, listOf, valueAt } from "../../src/base/collections.ts";
import { type ProjectFiles, readableFile } from "../../src/base/project-files.ts";
import type { SourceFile } from "../../src/base/source.ts";
import { GEMINI_RULES, GEMINI_SETTINGS } from "./info.ts";
import { SHELL_TOOL } from "./matchers.ts";

type Table = Readonly<Record<string, unknown>>;

const DECISIONS = ["allow", "ask_user", "deny"];
const TRANSLATED_KEYS = new Set(["toolName", "mcpName", "commandPrefix", "decision", "priority", "denyMessage"]);

function capabilityOf(tool: string, server?: string): string {
  if (server !== undefined) return `mcp.${server}.${tool}`;
  if (tool === SHELL_TOOL || tool === "ShellTool") return "shell.run";
  return tool === "web_fetch" ? "net.fetch" : `tool.${tool}`;
}

function patternsOf({ commandPrefix }: Table): (string | undefined)[] {
  return textsIn(commandPrefix).map((prefix) => (prefix.includes("*") ? undefined : commandPattern(`${prefix} *`)));
}

/** Whether a milder rule of a higher priority may match a call that `rule` matches. */
function overrides(other: Table, rule: Table): boolean {
  const isMilder = DECISIONS.indexOf(String(other.decision)) < DECISIONS.indexOf(String(rule.decision));
  const overlap = (key: string, meet: (a: string, b: string) => boolean): boolean =>
    !(key in rule && key in other) || textsIn(rule[key]).some((a) => textsIn(other[key]).some((b) => meet(a, b)));
  return (
    isMilder &&
    Number(other.priority) > Number(rule.priority) &&
    overlap("toolName", (a, b) => a === b || a === "*" || b === "*") &&
    overlap("commandPrefix", (a, b) => `${a} `.startsWith(`${b} `) || `${b} `.startsWith(`${a} `))
  );
}

function ruleOf(rule: Table, all: readonly Table[]): ImportResult {
  const other = Object.keys(rule).find((key) => !TRANSLATED_KEYS.has(key));
  if (other !== undefined) return `no rule can say what \`${other}\` does`;
  const action: ImportedAction = rule.decision === "deny" ? "block" : "require_approval";
  const [reason] = textsIn(rule.denyMessage);
  const exceptions = all.filter((each) => overrides(each, rule));
  if (!("commandPrefix" in rule)) {
    const capability = textsIn(rule.toolName ?? "*").map((tool) => capabilityOf(tool, textsIn(rule.mcpName)[0]));
    return exceptions.length > 0
      ? "a rule of a higher priority makes an exception to it"
      : { capability, action, reason };
  }
  const [command, except] = [
    patternsOf(rule),
    exceptions.flatMap((each) => ("commandPrefix" in each ? patternsOf(each) : [undefined])),
  ];
  if ([...command, ...except].includes(undefined)) return "it, or an exception to it, is not a plain command prefix";
  return { command: textsIn(command), except: except.length > 0 ? textsIn(except) : undefined, action, reason };
}

/** Undefined for a file that cannot be read or parsed. */
function tablesIn(file: SourceFile | undefined): Table[] | undefined {
  const parsed = file && tomlValue(file.text);
  return parsed ? listOf(valueAt(parsed, ["rule"])).filter(isRecord) : undefined;
}

/** An entry of `tools.exclude` is a tool's name, with a command prefix in brackets for the shell. */
function excludedTool(entry: string): ImportResult {
  const [, tool = "", prefix] = /^([^(]*)(?:\((.+)\))?$/.exec(entry) ?? [];
  if (prefix === undefined) return { capability: capabilityOf(tool), action: "block" };
  return capabilityOf(tool) === "shell.run" ? commandRule(`${prefix} *`, "block") : "only the shell takes an argument";
}

export function foreignEntries(files: ProjectFiles): ForeignEntry[] {
  const paths = files.below(".gemini/policies").filter((path) => path.endsWith(".toml") && path !== GEMINI_RULES);
  const byFile = paths.toSorted().map((file) => ({ file, tables: tablesIn(readableFile(files, file)) }));
  const all = byFile.flatMap(({ tables }) => tables ?? []);
  return [
    ...byFile.flatMap(
      ({ file, tables }) =>
        tables
          ?.filter(({ decision }) => decision === "deny" || decision === "ask_user")
          .map((rule) => ({ file, entry: JSON.stringify(rule), result: ruleOf(rule, all) })) ?? unreadableFile(file),
    ),
    ...entriesInJson(files, GEMINI_SETTINGS, (text) =>
      textsIn(jsonValue(text, "tools", "exclude") ?? jsonValue(text, "excludeTools")).map((entry) => ({
        entry,
        result: excludedTool(entry),
      })),
    ),
  ];
}
