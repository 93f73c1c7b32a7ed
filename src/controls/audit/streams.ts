// Where the text on a command's streams ends up, as far as its own words tell.
import type { Command, Redirection } from "unbash";
import { baseName } from "../../base/paths.ts";

/** Text that is `run` is a command, which the log must show. Text that is `written` is a file's content. */
export type Fate = "shown" | "written" | "run";

export function graver(one: Fate, other: Fate): Fate {
  return one === "run" || other === "shown" ? one : other;
}

const SHELLS = ["sh", "bash", "zsh", "dash", "ksh", "ash", "mksh", "fish", "pwsh", "powershell"];
const RUNNERS = [...SHELLS, "eval", "source", "ssh", "su", "xargs", "parallel"];
const WRAPPERS = ["sudo", "doas", "command", "builtin", "env"];

/** The program, past any plain wrapper, and the index of its first argument. */
export function programOf({ name, args }: Command): { readonly program: string; readonly first: number } {
  let program = baseName(name?.text ?? "");
  let first = 0;
  for (; WRAPPERS.includes(program) && first < args.length; first += 1) program = baseName(args[first]?.text ?? "");
  return { program, first };
}

/** Whether it may run text that it is given. A runner counts at any place, since it may follow `docker exec -i web`. */
export function runsText({ name, args }: Command, program: string): boolean {
  if (program === "." || program === "at" || name?.text.includes("$") || name?.text.includes("`")) return true;
  const words = name ? [name, ...args] : args;
  return words.some((word) => word.type === "Word" && RUNNERS.includes(baseName(word.value)));
}

/** What becomes of standard output after one redirect. `opened` is what a process there does with its input. */
export function redirectedTo(redirect: Redirection, before: Fate, opened: Fate): Fate {
  if (redirect.type !== "Redirect" || redirect.operator.startsWith("<")) return before;
  const { descriptor, operator, target } = redirect;
  if (!target || (descriptor && (descriptor.type !== "FileDescriptor" || descriptor.value !== 1))) return before;
  if (target.text.startsWith(">(")) return opened;
  const isStream = operator === ">&" && (target.text === "-" || Number.isInteger(Number(target.text)));
  return isStream || target.text.startsWith("/dev/") ? before : "written";
}
