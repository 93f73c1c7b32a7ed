import { UNKNOWN } from "../../ir/invocation.ts";
import { pathEffects } from "../path-effects.ts";
import type { Argument, Behaviour, CodeStep, ProgramCall, ProgramStep } from "../program.ts";
import { policyEntryPointSteps } from "./policy.ts";
import { isStandardInput, UNKNOWN_SCRIPT } from "./shells.ts";

function codeSteps(language: CodeStep["language"] | undefined, words: readonly Argument[]): ProgramStep[] {
  return language && words.length > 0
    ? [{ kind: "code", language, code: words.map(({ text }) => text).join("\n") }]
    : [];
}

/**
 * `codeFlags` take the code as their value. With one of `otherFlags`, the interpreter runs neither a file nor its input.
 * Unknown code that is piped to an interpreter is unresolved, since no reviewer can read it either.
 */
export function interpreter(
  language: CodeStep["language"] | undefined,
  codeFlags: readonly string[],
  otherFlags: readonly string[] = [],
): Behaviour {
  return (call) => {
    if (call.has(...otherFlags, "--version", "--help")) return [];
    if (call.has(...codeFlags)) return codeSteps(language, call.valuesOf(...codeFlags));
    const [file] = call.operands;
    const piped = !file || isStandardInput(file) ? call.input : file.content;
    if (piped?.text === UNKNOWN && !piped.isFile) return [UNKNOWN_SCRIPT];
    if (piped || !file) return codeSteps(language, piped ? [piped] : []);
    const written: ProgramStep[] = language ? [{ kind: "code", language, file }] : [];
    return [...pathEffects("read", call.cwd, [file]), ...policyEntryPointSteps(call, call.operands), ...written];
  };
}

/** `python -m pytest` runs pytest. The module's name has no span, since a rewrite cannot replace it. */
export function python(call: ProgramCall): ProgramStep[] {
  const [module] = call.valuesOf("-m");
  return module
    ? [{ kind: "command", argv: [{ text: module.text }, ...call.operands] }]
    : interpreter("python", ["-c"])(call);
}

export function node(call: ProgramCall): ProgramStep[] {
  const [script] = call.valuesOf("--run");
  if (script) return [{ kind: "task", runner: "package", words: [script, ...call.operands].map(({ text }) => text) }];
  // In `node -p -e CODE`, the table takes `-e` for the value of `-p`.
  if (call.valuesOf("-p")[0]?.text === "-e") return codeSteps("javascript", call.operands.slice(0, 1));
  return interpreter("javascript", ["-e", "-p"], ["--test", "--check"])(call);
}

/** `bun -e` and `deno eval`. */
export function evaluateJavaScript(call: ProgramCall): ProgramStep[] {
  return codeSteps(
    "javascript",
    call.subcommand[0] === "eval" ? call.operands.slice(0, 1) : call.valuesOf("--eval", "--print"),
  );
}

/** Perl and Ruby, which with `-n` or `-p` filter files as sed does. */
export function filterLanguage(language: "perl" | "ruby"): Behaviour {
  return (call) => {
    const files = call.has("-i", "-n", "-p") ? call.operands.slice(call.has("-e", "-E") ? 0 : 1) : [];
    const code = interpreter(language, ["-e", "-E"], ["-v"])(call);
    return [...code, ...pathEffects(call.has("-i") ? "write" : "read", call.cwd, files)];
  };
}

/** GNU awk edits its files with the library `inplace`. */
export function awk(call: ProgramCall): ProgramStep[] {
  const edits = call.valuesOf("-i").some(({ text }) => text.startsWith("inplace"));
  const count = call.has("-e", "-f") ? 0 : 1;
  return [
    ...codeSteps("awk", [...call.valuesOf("-e"), ...call.operands.slice(0, count)]),
    ...(edits ? pathEffects("write", call.cwd, call.operands.slice(count)) : []),
  ];
}
