// Package managers: what they install, and which program or script of package.json they run.
import { capability, isKnown } from "../path-effects.ts";
import type { Argument, Behaviour, ProgramCall, ProgramStep, Table } from "../program.ts";
import { policyEntryPointSteps } from "./policy.ts";

/** Subcommands that run the script of their own name. */
const OWN_SCRIPTS = ["test", "start", "stop", "restart"];

/** The filters that select packages of a workspace: none for all of them, and undefined for the nearest package. */
function workspacesOf(call: ProgramCall, named: readonly string[]): string[] | undefined {
  const filters = [...named, ...call.valuesOf("--filter", "--workspace").map(({ text }) => text)];
  if (filters.length > 0) return filters;
  return call.has("--workspaces", "--recursive") ? [] : undefined;
}

/** npm runs a script only after `run`, and passes on only operands. The others pass on every word after its name. */
function packageScriptSteps(call: ProgramCall, manager: "npm" | "bun" | "other"): ProgramStep[] {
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

const LOCAL = /^(?:[./]|file:|link:)/;
const ARCHIVE = /\.(?:whl|tgz|tar\.gz|zip|deb|rpm|gem)$/;
const ADDRESS = /^(?:[a-z+]+:\/\/|git@)/;

/** Drops a version, a range or extras: `zod@3`, `@types/node@20`, `httpx[cli]>=1`. */
function packageName(specifier: string): string {
  // An alias installs the package after it.
  const named = specifier.slice(specifier.includes("@npm:") ? specifier.indexOf("@npm:") + "@npm:".length : 0);
  return ADDRESS.test(named) ? named : (/^@?[^@[<>=!~;\s]*/.exec(named)?.[0] ?? named);
}

/** Returns `package.install`, unless the specifier is a local folder or file. */
export function installEffects(specifier: string): ProgramStep[] {
  if (specifier === "" || LOCAL.test(specifier) || (ARCHIVE.test(specifier) && !ADDRESS.test(specifier))) return [];
  const name = packageName(specifier);
  return [capability("package.install", isKnown(name) ? { name } : {})];
}

function withoutVersion(word: Argument): Argument {
  const name = packageName(word.text);
  return name === word.text || LOCAL.test(word.text) ? word : { text: name };
}

/** `npx`, `uvx` and the like run the program that has the package's name. */
export function runPackage({ operands: [name, ...rest] }: ProgramCall): ProgramStep[] {
  return name ? [{ kind: "command", argv: [withoutVersion(name), ...rest] }] : [];
}

/** `pnpm exec` takes a script with `-c`. */
export function runCommandOrScript(call: ProgramCall): ProgramStep[] {
  return call.has("--shell-mode") ? [{ kind: "script", words: call.operands }] : runPackage(call);
}

/**
 * pnpm, Yarn and Bun run an installed program where no script has its name. Which it is cannot be told from here,
 * so only the names of `tools` are taken for programs.
 */
export function runScriptOrOneOf(tools: Table, manager: "bun" | "other" = "other"): Behaviour {
  const toolSteps: Behaviour = (call) => {
    const subcommand = call.subcommand.join(" ");
    const name = call.operands[subcommand === "workspace" ? 1 : 0];
    if (!name || !["", "run", "workspace"].includes(subcommand)) return [];
    const argv = call.argv.slice(call.argv.indexOf(name));
    const isTool = Object.keys(tools).some((names) => names.split("|").includes(name.text));
    return isTool ? [{ kind: "command", argv }] : policyEntryPointSteps(call, argv);
  };
  return (call) => [...toolSteps(call), ...packageScriptSteps(call, manager)];
}

/** `all`, `tool`, `work` and `std` name packages that the module already has. */
export function goGet({ operands }: ProgramCall): ProgramStep[] {
  return operands.flatMap(({ text }) => (["all", "tool", "work", "std"].includes(text) ? [] : installEffects(text)));
}

/** `dotnet add [PROJECT] package NAME`. */
export function dotnetAdd({ operands }: ProgramCall): ProgramStep[] {
  const keyword = operands.findIndex(({ text }) => text === "package");
  return keyword < 0 ? [] : installEffects(operands[keyword + 1]?.text ?? "");
}

/** `pacman -S` installs, unless `-s`, `-i`, `-l` or `-g` makes it a query. */
export function pacman(call: ProgramCall): ProgramStep[] {
  return call.has("-S") && !call.has("-s", "-i", "-l", "-g")
    ? call.operands.flatMap(({ text }) => installEffects(text))
    : [];
}

/** `yarn workspace web add zod`. */
export function yarnWorkspace({ operands: [, command, ...packages] }: ProgramCall): ProgramStep[] {
  return command?.text === "add" ? packages.flatMap(({ text }) => installEffects(text)) : [];
}
