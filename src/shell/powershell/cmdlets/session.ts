// Cmdlets that run code, or change the variables and aliases of the script.
import { UNKNOWN } from "../../../ir/invocation.ts";
import { applyBlock, blocksIn, callBlock } from "../blocks.ts";
import { callDotNet } from "../dotnet.ts";
import { Scope } from "../scope.ts";
import { parseBlock } from "../script.ts";
import { itemsOf, mapTexts, NULL, outputOf, table, UNKNOWN_VALUE, type Value } from "../values.ts";
import { readVariable, setVariable } from "../variables.ts";
import type { Cmdlet, CmdletCall, CmdletTable } from "./cmdlet.ts";

function invokeExpression(call: CmdletCall): Value {
  const { frame } = call;
  const blocks = blocksIn(parseBlock(call.get("Command") ?? frame.input ?? NULL, frame));
  return outputOf(blocks.map((block) => applyBlock(block, frame.item, frame)));
}

/** A job is another process, so a move or an assignment in it does not last. */
function blockRunner(usage: string, isJob: boolean): Cmdlet {
  const output = (call: CmdletCall): Value => {
    const args = itemsOf(call.get("ArgumentList") ?? NULL).map((value) => ({ value }));
    const frame = isJob ? { ...call.frame, scope: new Scope(call.frame.scope) } : call.frame;
    const outputs = blocksIn(call.get("ScriptBlock")).map((block) => callBlock(block, args, frame));
    return isJob ? UNKNOWN_VALUE : outputOf(outputs);
  };
  return { usage, output };
}

function setter(prefix: string): Cmdlet {
  const output = (call: CmdletCall): Value => {
    const value = call.get("Value") ?? call.frame.input ?? NULL;
    for (const name of call.texts("Name")) setVariable(prefix + name.toLowerCase(), value, call.frame);
    return NULL;
  };
  return { usage: "<Name> <Value> Scope= Option= Description= Force PassThru", output };
}

function getVariable(call: CmdletCall): Value {
  const value = readVariable(call.texts("Name").join().toLowerCase(), call.frame);
  return call.has("ValueOnly") ? value : table(new Map([["value", value]]));
}

function newObject(call: CmdletCall): Value {
  const type = call
    .texts("TypeName")
    .join()
    .toLowerCase()
    .replace(/^system\./, "");
  return call.get("Property") ?? callDotNet(`${type}::new`, itemsOf(call.get("ArgumentList") ?? NULL), call.frame);
}

/** A cmdlet is kept as its name, and a program as its name in an unknown folder. */
function getCommand(call: CmdletCall): Value {
  return mapTexts(call.get("Name") ?? UNKNOWN_VALUE, (name) => {
    if (/[*?]/.test(name)) return UNKNOWN;
    return /^[A-Z]\w+-\w+$|[\\/]/.test(name) ? name : `${UNKNOWN}/${name}`;
  });
}

const JOB = "<ScriptBlock> ArgumentList|Args= Name= WorkingDirectory= InitializationScript= InputObject=";

export const SESSION_CMDLETS: CmdletTable = {
  "Invoke-Expression|iex": { usage: "<Command>", output: invokeExpression },
  "Invoke-Command|icm": blockRunner(
    "<ScriptBlock|Command>... ArgumentList|Args= ComputerName|Cn= Session= NoNewScope",
    false,
  ),
  "Start-Job|sajb": blockRunner(JOB, true),
  "Start-ThreadJob": blockRunner(JOB, true),
  "Set-Variable|set|sv": setter(""),
  "New-Variable|nv": setter(""),
  "Get-Variable|gv": { usage: "<Name> ValueOnly Scope=", output: getVariable },
  "Set-Alias|sal": setter("alias:"),
  "New-Alias|nal": setter("alias:"),
  "New-Object": { usage: "<TypeName> <ArgumentList|Args> Property= ComObject= Strict", output: newObject },
  "Get-Command|gcm": { usage: "<Name>... CommandType|Type= Module= All Syntax", output: getCommand },
};
