// Properties and methods: those of strings, lists, tables and files, and the static ones in dotnet.ts.
import type { MemberNode } from "../../../grammar/powershell/syntax.ts";
import { baseName } from "../../base/paths.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { isKnown } from "../../programs/path-effects.ts";
import { callBlock, optionally } from "./blocks.ts";
import { applyToItems, filterItems } from "./cmdlets/pipeline.ts";
import { callDotNet } from "./dotnet.ts";
import { evaluateAll, type PowerShellFrame } from "./frame.ts";
import { add, booleanText, replace, split } from "./operators.ts";
import { propertyOf } from "./properties.ts";
import {
  choice,
  leavesOf,
  list,
  mapLeaves,
  mapTexts,
  NULL,
  table,
  text,
  textsIn,
  UNKNOWN_VALUE,
  type Value,
} from "./values.ts";
import { setVariable } from "./variables.ts";

type TextMethod = (text: string, argument?: string) => string;

function test(holds: (text: string, part: string) => boolean): TextMethod {
  // Only a name is tested, since a path of Windows has other separators than this reader's.
  return (word, part = UNKNOWN) =>
    booleanText(isKnown(word + part) && baseName(word) === word ? holds(word, part) : undefined);
}

const TEXT_METHODS = new Map<string, TextMethod>([
  ["tostring", (word, style) => (style === undefined ? word : UNKNOWN)],
  ["trim", (word) => word.trim()],
  ["trimend", (word, mark) => (mark && word.endsWith(mark) ? word.slice(0, -mark.length) : word.trimEnd())],
  ["tolower", (word) => word.toLowerCase()],
  ["tolowerinvariant", (word) => word.toLowerCase()],
  ["toupper", (word) => word.toUpperCase()],
  ["startswith", test((word, part) => word.startsWith(part))],
  ["endswith", test((word, part) => word.endsWith(part))],
]);

function entryValue([key, value]: [string, Value]): Value {
  return table(new Map(Object.entries({ key: text(key), name: text(key), value })));
}

function callMethod(
  node: MemberNode,
  name: string,
  target: Value,
  args: readonly Value[],
  frame: PowerShellFrame,
): Value {
  const [first = NULL, second = NULL] = args;
  const textMethod = TEXT_METHODS.get(name);
  if (textMethod) return mapTexts(target, textMethod, args);
  switch (name) {
    case "replace":
      return replace(target, first, second);
    case "split":
      return split(target, args.length > 0 ? first : text(" "));
    case "where":
      return filterItems(target, first, frame);
    case "foreach":
      return applyToItems(target, first, frame);
    case "getenumerator":
      return mapLeaves(target, (leaf) => (leaf.kind === "table" ? list([...leaf.entries].map(entryValue)) : leaf));
    case "getnewclosure":
    case "toarray":
      return target;
    case "add":
    case "addrange":
      if (node.target.kind === "variable") setVariable(node.target.name, add(target, first), frame);
      return NULL;
    case "invoke":
    case "invokereturnasis": {
      const blocks = leavesOf(target).filter((leaf) => leaf.kind === "block");
      const given = args.map((value) => ({ value }));
      return choice([
        UNKNOWN_VALUE,
        ...blocks.map((block) => optionally(frame, (own) => callBlock(block, given, own))),
      ]);
    }
    default:
      return callDotNet(`.${name}`, [target, ...args], frame);
  }
}

export function evaluateMember(node: MemberNode, frame: PowerShellFrame): Value {
  const [target = NULL, member, ...args] = evaluateAll([node.target, node.name, ...(node.args ?? [])], frame);
  const name = textsIn(member).join(" ").toLowerCase();
  frame.interpreter.collector.spend(target.size);
  if (node.target.kind === "type") return callDotNet(`${node.target.name}::${name}`, args, frame);
  return node.args ? callMethod(node, name, target, args, frame) : propertyOf(target, name, frame);
}
