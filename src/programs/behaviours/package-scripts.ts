// Which script of package.json a package manager runs.
import type { Behaviour, ProgramCall, ProgramStep } from "../program.ts";

/** Subcommands that run the script of their own name. */
const OWN_SCRIPTS = ["test", "start", "stop", "restart"];

/** The filters that select packages of a workspace: none for all of them, and undefined for the nearest package. */
function workspacesOf(call: ProgramCall, named: readonly string[]): string[] | undefined {
  const filters = [...named, ...call.valuesOf("--filter", "--workspace").map(({ text }) => text)];
  if (filters.length > 0) return filters;
  return call.has("--workspaces", "--recursive") ? [] : undefined;
}

/** npm runs a script only after `run`, and passes on only operands. The others pass on every word after its name. */
export function packageScriptSteps(call: ProgramCall, manager: "npm" | "bun" | "other"): ProgramStep[] {
  const [subcommand] = call.subcommand;
  const operands = call.operands.map(({ text }) => text);
  const workspace = subcommand === "workspace" ? operands.splice(0, 1) : [];
  if (workspace.length > 0 && operands[0] === "run") operands.shift();
  if (manager !== "bun" && subcommand !== undefined && OWN_SCRIPTS.includes(subcommand)) operands.unshift(subcommand);
  else if (subcommand !== undefined && subcommand !== "run" && subcommand !== "workspace") return [];
  const [name] = operands;
  if (name === undefined || call.has("--help")) return [];
  if (manager === "npm" && subcommand === undefined && !OWN_SCRIPTS.includes(name)) return [];

  const texts = call.argv.map(({ text }) => text);
  const rest = texts.slice(texts.indexOf(name, 1)).filter((text) => text !== "--");
  const words = manager === "npm" || !texts.includes(name, 1) ? operands : rest;
  return [{ kind: "task", runner: "package", words, workspaces: workspacesOf(call, workspace) }];
}

export const npm: Behaviour = (call) => packageScriptSteps(call, "npm");

/** `npm-run-all`, `run-s` and `run-p`: each operand is a script's name with its arguments. */
export function runAllScripts({ operands }: ProgramCall): ProgramStep[] {
  return operands.map(({ text }) => ({
    kind: "task",
    runner: "package",
    words: text.split(" ").filter((word) => word !== "--"),
  }));
}
