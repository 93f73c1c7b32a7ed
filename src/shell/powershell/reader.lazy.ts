// The entry point of the reader of PowerShell and `cmd`. Its bundle is loaded only for a script in one of them.
import { type ParsedPowerShell, parsePowerShell } from "../../../grammar/powershell/parser.ts";
import type { WindowsShell } from "../../ir/effect.ts";
import { folderName } from "../../base/paths.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { pathIn } from "../../programs/path-effects.ts";
import type { ScriptStep } from "../../programs/program.ts";
import { runStatements } from "./blocks.ts";
import { parseCmd } from "./cmd.ts";
import { invoke, splatted } from "./commands.ts";
import { evaluate } from "./evaluate.ts";
import { guardedCommands } from "./exit-guards.ts";
import type { PowerShellFrame, PowerShellInterpreter, LaunchContext, Launcher } from "./frame.ts";
import { locationValue } from "./paths.ts";
import { LOCATION, Scope } from "./scope.ts";
import { STEPS_PER_PARSED_CHARACTER, syntaxErrorEffect } from "./script.ts";
import { list, outputOf, type SourceText, text } from "./values.ts";
import { setVariable } from "./variables.ts";

export { literalsIn, type WrittenLiteral } from "../../../grammar/powershell/literals.ts";

interface WindowsScript extends SourceText, Pick<ScriptStep, "name" | "parameters"> {
  readonly language: WindowsShell;
}

function rootFrame(source: WindowsScript, context: LaunchContext, launcher: Launcher): PowerShellFrame {
  const { cwd, wrappers, environment, input } = context;
  const interpreter: PowerShellInterpreter = {
    ...launcher,
    wrappers,
    start: cwd,
    environment: new Set(),
    uncalled: new Map(),
    guarded: new Set(),
    mayHaveSucceeded: false,
    evaluate,
    invoke,
  };
  const frame = { interpreter, source, scope: new Scope(), calling: [], depth: wrappers.length };
  frame.scope.set(LOCATION, locationValue(cwd));
  const file = source.name && pathIn(cwd, source.name.text);
  if (file !== undefined) frame.scope.set("psscriptroot", text(folderName(file)));
  if (input) frame.scope.set("input", text(input));
  for (const [name, words] of environment) setVariable(`env:${name.toLowerCase()}`, outputOf(words.map(text)), frame);
  return frame;
}

/**
 * Records the effects of a script. Returns false, having recorded nothing, for text that only Bash could run, such as
 * a here-document: some hosts do not say which shell a call is for.
 */
export function readWindowsScript(source: WindowsScript, context: LaunchContext, launcher: Launcher): boolean {
  launcher.collector.spend(STEPS_PER_PARSED_CHARACTER * source.text.length);
  const parsed: ParsedPowerShell =
    source.language === "cmd" ? { statements: parseCmd(source.text) } : parsePowerShell(source.text);
  if (parsed.error !== undefined) {
    if (!parsed.mayBeBash) launcher.collector.add(syntaxErrorEffect(parsed.error));
    return !parsed.mayBeBash;
  }
  // The exit status of a script is that of its last statement.
  const deciding = context.decidesExit ? parsed.statements.at(-1) : undefined;
  const frame = { ...rootFrame(source, context, launcher), deciding };
  if (deciding) for (const node of guardedCommands(parsed.statements, source.text)) frame.interpreter.guarded.add(node);
  runStatements(parsed.statements, splatted(list((source.parameters ?? [{ text: UNKNOWN }]).map(text))), frame);
  for (const call of frame.interpreter.uncalled.values()) call();
  return true;
}
