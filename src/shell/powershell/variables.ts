import type { AssignmentNode, PowerShellNode } from "../../../grammar/powershell/syntax.ts";
import { isOnDrive } from "../../base/paths.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { PowerShellFrame } from "./frame.ts";
import { add, elementAt } from "./operators.ts";
import { choice, FALSE, NULL, optionsOf, table, text, textsIn, TRUE, UNKNOWN_VALUE, type Value } from "./values.ts";

export function temporaryFolder(home: string): string {
  return isOnDrive(home) ? `${home}/AppData/Local/Temp` : "/tmp";
}

/** The variables that PowerShell and Windows set, with their usual values. */
function predefined(name: string, home: string): string | undefined {
  const texts: Readonly<Record<string, string>> = {
    true: TRUE,
    false: FALSE,
    home,
    profile: `${home}/Documents/PowerShell/Microsoft.PowerShell_profile.ps1`,
    "env:home": home,
    "env:userprofile": home,
    "env:appdata": `${home}/AppData/Roaming`,
    "env:localappdata": `${home}/AppData/Local`,
    "env:temp": temporaryFolder(home),
    "env:tmp": temporaryFolder(home),
    "env:systemdrive": "C:",
    "env:systemroot": "C:/Windows",
    "env:windir": "C:/Windows",
    "env:programfiles": "C:/Program Files",
    "env:comspec": `${UNKNOWN}/cmd.exe`,
  };
  return Object.hasOwn(texts, name) ? texts[name] : undefined;
}

/** A variable that the script has not set is unknown, since a profile or an earlier call may have set it. */
export function readVariable(name: string, { scope, item, interpreter }: PowerShellFrame): Value {
  if (name === "null") return NULL;
  const value = name === "_" || name === "psitem" ? item : scope.get(name);
  interpreter.collector.spend(value?.size ?? 0);
  return value ?? text(predefined(name, interpreter.metered.system.home) ?? UNKNOWN);
}

export function setVariable(name: string, value: Value, { scope, interpreter }: PowerShellFrame): void {
  if (name.startsWith("env:")) interpreter.environment.add(name);
  // `$pwd` only shows the location, and an assignment to it moves nothing.
  if (name !== "pwd") scope.set(name, value);
}

function withEntry(target: Value, key: string, value: Value): Value {
  const changed = optionsOf(target).map((option) => {
    if (option.kind === "table") return table(new Map(option.entries).set(key.toLowerCase(), value));
    return option.kind === "list" ? add(option, value) : option;
  });
  return choice(changed);
}

/** Assigns to a variable, to several, or to an element or a property of one. */
export function assignTo(target: PowerShellNode, value: Value, frame: PowerShellFrame): void {
  const { evaluate } = frame.interpreter;
  if (target.kind === "variable") setVariable(target.name, value, frame);
  else if (target.kind === "unary") assignTo(target.operand, value, frame);
  else if (target.kind === "list") target.items.forEach((item, at) => assignTo(item, elementAt(value, `${at}`), frame));
  else if (target.kind === "member" || target.kind === "index") {
    const keys = target.kind === "member" ? [target.name] : target.index;
    const [key = UNKNOWN] = keys.flatMap((node) => textsIn(evaluate(node, frame)));
    const owner = evaluate(target.target, frame);
    if (target.target.kind === "variable") setVariable(target.target.name, withEntry(owner, key, value), frame);
  } else evaluate(target, frame);
}

export function assign({ operator, target, value }: AssignmentNode, frame: PowerShellFrame): Value {
  const { evaluate } = frame.interpreter;
  const right = evaluate(value, frame);
  const isUnset = target.kind === "variable" && !target.name.startsWith("env:") && !frame.scope.get(target.name);
  const combined = (): Value => {
    if (operator === "??=") return choice([right, ...(isUnset ? [] : [evaluate(target, frame)])]);
    return operator === "+=" ? add(isUnset ? NULL : evaluate(target, frame), right) : UNKNOWN_VALUE;
  };
  const result = operator === "=" ? right : combined();
  assignTo(target, result, frame);
  return result;
}
