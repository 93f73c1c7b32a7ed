import { UNKNOWN } from "../../ir/invocation.ts";
import { pathEffects } from "../path-effects.ts";
import type { Behaviour, ProgramCall, ProgramStep } from "../program.ts";
import { policyEntryPointSteps } from "./policy.ts";
import { isStandardInput, UNKNOWN_SCRIPT } from "./shells.ts";

/** An interpreter is not looked into. But a program that is piped to one cannot even be read by a reviewer. */
export function interpreter(...inlineFlags: readonly string[]): Behaviour {
  return (call) => {
    if (call.has(...inlineFlags, "--version", "--help")) return [];
    const [file] = call.operands;
    const piped = !file || isStandardInput(file) ? call.input : file.content;
    if (piped?.text === UNKNOWN && !piped.isFile) return [UNKNOWN_SCRIPT];
    return file ? [...pathEffects("read", call.cwd, [file]), ...policyEntryPointSteps(call, call.operands)] : [];
  };
}

/** `python -m pytest` runs pytest. The module's name has no span, since a rewrite cannot replace it. */
export function python(call: ProgramCall): ProgramStep[] {
  const [module] = call.valuesOf("-m");
  return module ? [{ kind: "command", argv: [{ text: module.text }, ...call.operands] }] : interpreter("-c")(call);
}

/** Perl and Ruby, which with `-n` or `-p` filter files as sed does. */
export function filterLanguage(call: ProgramCall): ProgramStep[] {
  const files = call.has("-i", "-n", "-p") ? call.operands.slice(call.has("-e", "-E") ? 0 : 1) : [];
  return [...interpreter("-e", "-E", "-v")(call), ...pathEffects(call.has("-i") ? "write" : "read", call.cwd, files)];
}

/** GNU awk edits its files with the library `inplace`. */
export function awk(call: ProgramCall): ProgramStep[] {
  const edits = call.valuesOf("-i").some(({ text }) => text.startsWith("inplace"));
  return edits ? pathEffects("write", call.cwd, call.operands.slice(call.has("-e", "-f") ? 0 : 1)) : [];
}
