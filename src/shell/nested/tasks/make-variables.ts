// The variables of a Makefile. Of make's functions only `shell` and `call` are followed; the others give unknown text.
import { LIMITS } from "../../../base/limits.ts";
import { UNKNOWN } from "../../../ir/invocation.ts";
import type { TaskLine } from "./task.ts";

type MakeText = Pick<TaskLine, "text" | "sources">;

/** The index just past the bracket that closes the one at `start`. */
function endOfReference(text: string, start: number): number {
  const [open, close] = text[start] === "(" ? "()" : "{}";
  let [at, depth] = [start + 1, 1];
  for (; at < text.length && depth > 0; at += 1) depth += Number(text[at] === open) - Number(text[at] === close);
  return at;
}

export class MakeVariables {
  private readonly values = new Map<string, MakeText>();
  private readonly overridden = new Set<string>();

  /** `overrides` are the `NAME=VALUE` words of the command, which win over the file. */
  constructor(
    overrides: readonly string[],
    cwd: string,
    private readonly spend: (steps: number) => void,
  ) {
    for (const word of ["MAKE=make", "RM=rm -f", `CURDIR=${cwd}`, ...overrides]) {
      const name = word.slice(0, word.indexOf("="));
      this.values.set(name, { text: word.slice(name.length + 1), sources: [] });
      if (overrides.includes(word)) this.overridden.add(name);
    }
  }

  /** A variable that is assigned under an unknown condition becomes unknown. */
  assign(name: string, operator: string, lines: readonly MakeText[], isCertain: boolean): void {
    const earlier = this.values.get(name);
    if (this.overridden.has(name) || (operator === "?=" && earlier)) return;
    const parts = operator === "+=" && earlier ? [earlier, ...lines] : lines;
    const text = parts.map((part) => part.text).join(operator === "+=" ? " " : "\n");
    const sources = parts.flatMap((part) => part.sources);
    // An empty default only declares a variable that the environment sets.
    if (operator === "?=" && text === "") return;
    this.spend(text.length + sources.length);
    // `X := $(X) more` refers to the earlier value.
    const own = earlier && operator.startsWith(":") ? text.replaceAll(`$(${name})`, () => earlier.text) : text;
    this.values.set(name, { text: isCertain && operator !== "!=" ? own : UNKNOWN, sources });
  }

  defaultGoal(): string | undefined {
    return this.values.has(".DEFAULT_GOAL") ? this.expand("$(.DEFAULT_GOAL)").text : undefined;
  }

  /** `locals` are the automatic variables of a rule, or the arguments of `call`. */
  expand(template: string, locals: Readonly<Record<string, string>> = {}, depth = 0): MakeText {
    this.spend(template.length + 8);
    if (depth > LIMITS.scriptNesting * 2) return { text: UNKNOWN, sources: [] };
    const parts: MakeText[] = [];
    let from = 0;
    for (let at; (at = template.indexOf("$", from)) >= 0;) {
      parts.push({ text: template.slice(from, at), sources: [] });
      const isBracketed = template[at + 1] === "(" || template[at + 1] === "{";
      from = isBracketed ? endOfReference(template, at + 1) : at + 2;
      const reference = isBracketed ? template.slice(at + 2, from - 1) : template.charAt(at + 1);
      parts.push(this.expandReference(reference, locals, depth + 1));
    }
    const text = parts.map((part) => part.text).join("") + template.slice(from);
    this.spend(text.length);
    return { text, sources: [...new Set(parts.flatMap((part) => part.sources))] };
  }

  private expandReference(reference: string, locals: Readonly<Record<string, string>>, depth: number): MakeText {
    if (reference === "$") return { text: "$", sources: [] };
    if (Object.hasOwn(locals, reference)) return { text: locals[reference] ?? "", sources: [] };
    if (reference.startsWith("shell ")) {
      const { text, sources } = this.expand(reference.slice("shell ".length), locals, depth);
      return { text: `$( ${text} )`, sources };
    }
    const isCall = reference.startsWith("call ");
    const [name = "", ...args] = isCall
      ? this.expand(reference.slice("call ".length), locals, depth).text.split(",")
      : [reference];
    const value = this.values.get(name.trim());
    // An undefined variable comes from the environment, which the shell sees too.
    if (!value) return { text: /^[A-Za-z_]\w*$/.test(reference) ? `\${${reference}}` : UNKNOWN, sources: [] };
    const parameters = Object.fromEntries(args.map((text, at) => [at + 1, text]));
    const { text, sources } = this.expand(value.text, { ...locals, ...parameters }, depth);
    return { text, sources: [...value.sources, ...sources] };
  }
}
