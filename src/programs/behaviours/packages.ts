import { capability, isKnown } from "../places.ts";
import type { Argument, Call, Deed } from "../program.ts";
import { runningOurEntryPoint } from "./policy.ts";

const LOCAL = /^(?:[./]|file:|link:)/;
const ADDRESS = /^(?:[a-z+]+:\/\/|git@)/;

/** Drops a version, a range or extras: `zod@3`, `@types/node@20`, `httpx[cli]>=1`. */
function packageName(specifier: string): string {
  // An alias installs the package after it.
  const named = specifier.slice(specifier.includes("@npm:") ? specifier.indexOf("@npm:") + "@npm:".length : 0);
  return ADDRESS.test(named) ? named : (/^@?[^@[<>=!~;\s]*/.exec(named)?.[0] ?? named);
}

/** A folder of this machine is no named package. */
export function installing(specifier: string): Deed[] {
  if (specifier === "" || LOCAL.test(specifier)) return [];
  const name = packageName(specifier);
  return [capability("package.install", isKnown(name) ? { name } : {})];
}

function withoutVersion(word: Argument): Argument {
  const name = packageName(word.text);
  return name === word.text || LOCAL.test(word.text) ? word : { text: name };
}

/** `npx` and its kin run the program that is named like the package. */
export function runPackage({ operands: [name, ...rest], cwd }: Call): Deed[] {
  return name ? [{ kind: "command", argv: [withoutVersion(name), ...rest], cwd }] : [];
}

/** `pnpm exec` takes a script with `-c`. */
export function runCommandOrScript(call: Call): Deed[] {
  return call.has("--shell-mode") ? [{ kind: "script", words: call.operands, cwd: call.cwd }] : runPackage(call);
}

/**
 * pnpm, Yarn and Bun run an installed program where no script has its name. Which it is cannot be told from here,
 * so only our own program is looked into.
 */
export function runScriptOrProgram(call: Call): Deed[] {
  const [name] = call.operands;
  if (!name || !["", "run", "workspace"].includes(call.subcommand.join(" "))) return [];
  const ours = call.operands.slice(0, 3).find(({ text }) => text === "policy");
  const argv = call.argv.slice(call.argv.indexOf(ours ?? name));
  return ours ? [{ kind: "command", argv, cwd: call.cwd }] : runningOurEntryPoint(call, argv);
}

/** `yarn workspace web add zod`. */
export function yarnWorkspace({ operands: [, command, ...packages] }: Call): Deed[] {
  return command?.text === "add" ? packages.flatMap(({ text }) => installing(text)) : [];
}
