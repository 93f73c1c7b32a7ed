// Reads the rules in `.codex/rules/*.rules`. Starlark is a programming language, so only literal arguments are read.
import { type ForeignEntry, type ImportResult } from "../../src/backend/host-setup.ts";
import {
  domainRule,
  type ImportedAction,
  literalWord,
  textsIn,
  unreadableFile,
} from "../../src/backend/native/foreign-rules.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { clipped, oneLine, parseJson } from "../../src/base/text.ts";
import { CODEX_RULES } from "./info.ts";

const TOKEN = /#.*|"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\w+|\S/g;
const ACTIONS = new Map<unknown, ImportedAction>([
  ["forbidden", "block"],
  ["deny", "block"],
  ["prompt", "require_approval"],
]);
/** The order of each function's positional parameters. */
const PARAMETERS = new Map([
  ["prefix_rule", ["pattern", "decision"]],
  ["network_rule", ["host", "protocol", "decision"]],
]);

/** The value of a string, or of a list of such. Undefined for any other expression. */
function literalOf(tokens: readonly string[]): unknown {
  const json = tokens.flatMap((token, at) => {
    if (token === "," && tokens[at + 1] === "]") return [];
    const [, , body] = /^("""|'''|"|')([^]*)\1$/.exec(token) ?? [];
    if (body === undefined) return token;
    return `"${body.replace(/\\[^]|["\n]/g, (part) => ({ "\\'": "'", '"': '\\"', "\n": " " })[part] ?? part)}"`;
  });
  return parseJson(json.join(" "));
}

/** The tokens of each argument of the call whose `(` is at `open`. */
function argumentsAt(tokens: readonly string[], open: number): string[][] {
  const found: string[][] = [[]];
  for (let [at, depth] = [open + 1, 0]; at < tokens.length; at += 1) {
    const token = tokens[at] ?? "";
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    if (depth < 0) break;
    if (token === "," && depth === 0) found.push([]);
    else found.at(-1)?.push(token);
  }
  return found.filter(({ length }) => length > 0);
}

function ruleOf(named: ReadonlyMap<unknown, unknown>): ImportResult {
  const action = ACTIONS.get(named.get("decision"));
  const [pattern, host] = [named.get("pattern"), named.get("host")];
  const [reason] = textsIn(named.get("justification"));
  if (action && typeof host === "string") return domainRule(host, action);
  if (!action || !Array.isArray(pattern)) return "its arguments are computed, and only literal ones are read";
  const command = pattern.map((word) => textsIn(word).map(literalWord).join("|")).join(" ");
  return { command, action, reason };
}

function entriesOf(file: string, text: string): ForeignEntry[] {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !token.startsWith("#"));
  return tokens.flatMap((name, at) => {
    const parameters = PARAMETERS.get(name);
    if (!parameters || tokens[at + 1] !== "(") return [];
    const given = argumentsAt(tokens, at + 1);
    const named = new Map(
      given.map((each, index) =>
        each[1] === "=" ? [each[0], literalOf(each.slice(2))] : [parameters[index], literalOf(each)],
      ),
    );
    // Codex takes a rule with no decision for an allow.
    if (!named.has("decision") || named.get("decision") === "allow") return [];
    const entry = clipped(oneLine(`${name}(${given.map((each) => each.join("")).join(", ")})`), 200);
    return { file, entry, result: ruleOf(named) };
  });
}

export function foreignEntries(files: ProjectFiles): ForeignEntry[] {
  const paths = files
    .below(".codex/rules")
    .filter((path) => /^\.codex\/rules\/[^/]+\.rules$/.test(path) && path !== CODEX_RULES);
  return paths.toSorted().flatMap((path) => {
    const file = files.read(path);
    return file && !file.error ? entriesOf(path, file.text) : unreadableFile(path);
  });
}
