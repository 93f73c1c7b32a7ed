// Cmdlets that pass on, narrow or change what is piped to them.
import { applyBlock, blocksIn, forEachItem } from "../blocks.ts";
import type { PowerShellFrame } from "../frame.ts";
import { narrowed } from "../narrowing.ts";
import { compare, negate } from "../operators.ts";
import { propertyOf } from "../properties.ts";
import { joinTexts, NULL, outputOf, textsIn, UNKNOWN_VALUE, type Value } from "../values.ts";
import type { Cmdlet, CmdletCall, CmdletTable } from "./cmdlet.ts";

const COMPARISONS = "EQ NE Like NotLike Match NotMatch In NotIn Contains NotContains";

export function filterItems(items: Value, filter: Value, frame: PowerShellFrame): Value {
  return forEachItem(items, frame, (item, inner) => {
    const conditions = blocksIn(filter).map((block) => applyBlock(block, item, inner));
    return narrowed(item, outputOf(conditions), inner);
  });
}

/** Runs blocks on each item, or takes the property that `operation` names. */
export function applyToItems(items: Value, operation: Value, frame: PowerShellFrame): Value {
  const blocks = blocksIn(operation);
  if (blocks.length === 0) return propertyOf(items, textsIn(operation)[0]?.toLowerCase() ?? "", frame);
  return forEachItem(items, frame, (item, inner) => outputOf(blocks.map((block) => applyBlock(block, item, inner))));
}

function inputOf(call: CmdletCall): Value {
  return call.get("InputObject") ?? call.frame.input ?? UNKNOWN_VALUE;
}

/** Its condition is a block, or a comparison such as `Name -like '*.ts'`. */
function whereObject(call: CmdletCall): Value {
  const filter = call.get("FilterScript") ?? NULL;
  if (blocksIn(filter).length > 0) return filterItems(inputOf(call), filter, call.frame);
  const operator = COMPARISONS.split(" ").find((name) => call.has(name));
  return forEachItem(inputOf(call), call.frame, (item, inner) => {
    const property = applyToItems(item, filter, inner);
    const value = call.get("Value");
    const condition = value ? operator && compare(`-${operator.toLowerCase()}`, property, value) : property;
    return condition ? narrowed(item, call.has("Not") ? negate(condition) : condition, inner) : item;
  });
}

function forEachObject(call: CmdletCall): Value {
  const runOnce = (name: string): Value[] =>
    blocksIn(call.get(name)).map((block) => applyBlock(block, undefined, call.frame));
  const before = runOnce("Begin");
  const each = applyToItems(inputOf(call), call.get("Process") ?? NULL, call.frame);
  return outputOf([...before, each, ...runOnce("End")]);
}

function selectObject(call: CmdletCall): Value {
  const property = call.get("ExpandProperty");
  return property ? applyToItems(inputOf(call), property, call.frame) : inputOf(call);
}

const SILENT: Cmdlet = { usage: "<InputObject|Object|Message>... ForegroundColor= BackgroundColor= NoNewline" };

export const PIPELINE_CMDLETS: CmdletTable = {
  "Where-Object|where|?": {
    usage: `<FilterScript|Property> <Value> InputObject= Not ${COMPARISONS}`,
    output: whereObject,
  },
  "ForEach-Object|foreach|%": {
    usage: "<Process|MemberName|Parallel>... Begin= End= InputObject= ThrottleLimit=",
    output: forEachObject,
  },
  "Select-Object|select": {
    usage: "<Property> ExpandProperty= ExcludeProperty= First= Last= Skip= SkipLast= Index= Unique InputObject=",
    output: selectObject,
  },
  "Sort-Object|sort": {
    usage: "<Property> Descending Unique CaseSensitive Top= Bottom= InputObject=",
    output: inputOf,
  },
  "Get-Unique|gu": { usage: "InputObject= AsString", output: inputOf },
  "Out-String": { usage: "InputObject= Stream Width= NoNewline", output: (call) => joinTexts(inputOf(call), "\n") },
  "Write-Output|echo|write": {
    usage: "<InputObject>... NoEnumerate",
    output: (call) => call.get("InputObject") ?? call.frame.input ?? NULL,
  },
  "Out-Null": { usage: "InputObject=" },
  "Out-Host|oh": { usage: "InputObject=" },
  "Write-Host": SILENT,
  "Write-Verbose": SILENT,
  "Write-Warning": SILENT,
  "Write-Error": SILENT,
};
