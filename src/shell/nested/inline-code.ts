// Records the effects of the code that a command gives to an interpreter.
import { changeFolder, isKnown, pathEffects } from "../../programs/path-effects.ts";
import type { CodeStep, Folder, ProgramCall, ProgramStep } from "../../programs/program.ts";
import { readCommand } from "../../programs/read-invocation.ts";
import { callOf, stepsOf } from "../../programs/steps.ts";
import type { CodeAction } from "./code/actions.ts";
import { javascriptActions } from "./code/javascript.lazy.ts";
import { pythonActions } from "./code/python.lazy.ts";
import { systemCallActions } from "./code/system-calls.lazy.ts";

/** Each parser is loaded only for code that names something of interest. */
function actionsOf(language: CodeStep["language"], code: string, home: string): CodeAction[] | undefined {
  switch (language) {
    case "python":
      return /\b(?:open|Path|os|shutil|subprocess)\b/.test(code) ? pythonActions(code, home) : [];
    case "javascript":
      return /\b(?:fs|child_process|Deno|Bun)\b/.test(code) ? javascriptActions(code, home) : [];
    default:
      return /system|exec|`|[q%]x/.test(code) ? systemCallActions(code, language) : [];
  }
}

function stepsOfAction(action: CodeAction, cwd: Folder, call: ProgramCall): ProgramStep[] {
  if (action.kind === "command" || action.kind === "script") {
    const nested = { detached: true, cwd: action.cwd === undefined ? cwd : changeFolder(cwd, { text: action.cwd }) };
    if (action.kind === "script") return [{ ...nested, kind: "script", words: [{ text: action.script }] }];
    return [{ ...nested, kind: "command", argv: action.argv.map((text) => ({ text })) }];
  }
  const words = action.kind === "file-command" ? action.argv : [action.path];
  if (!words.every(isKnown) || !cwd.known)
    return [{ kind: "unresolved", cause: "a path in the code is known only when it runs" }];
  if (action.kind === "file-command") {
    const parsed = readCommand(words);
    return stepsOf(
      parsed,
      callOf(
        parsed,
        words.map((text) => ({ text })),
        { ...call, cwd },
      ),
    );
  }
  if (action.kind === "chdir") return [];
  // A read is kept even if `needsReads` is false, since no operand names the file to another project's policy.
  const { kind, path, content } = action;
  return pathEffects(kind, cwd, [{ text: path }]).map((effect) => ({ ...effect, content: content && (() => content) }));
}

export function stepsOfCode(language: CodeStep["language"], code: string, call: ProgramCall): ProgramStep[] {
  const actions = actionsOf(language, code, call.system.home);
  if (!actions) return [{ kind: "unresolved", cause: "the code does not parse" }];
  let { cwd } = call;
  return actions.flatMap((action) => {
    if (action.kind === "chdir") cwd = changeFolder(cwd, { text: action.path });
    return stepsOfAction(action, cwd, call);
  });
}
