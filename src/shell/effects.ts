import { forEachChild, parse, type SyntaxNode } from "unbash";
import type { Effect } from "../ir/effect.ts";
import type { World } from "../ir/world.ts";
import { readInvocation } from "../programs/read-invocation.ts";

/** The commands of a script, in running order. */
export function effectsOfScript(script: string, cwd: string, _world: World): Effect[] {
  const effects: Effect[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Script" && node.errors?.length) effects.push({ kind: "unresolved", cause: "it does not parse" });
    forEachChild(node, visit);
    if (node.type !== "Command" || !node.name) return;
    const argv = [node.name, ...node.args].map((word) => (word.type === "Word" ? word.value : word.text));
    const invocation = readInvocation(argv);
    effects.push({ kind: "command", invocation, cwd, wrappers: [], capabilities: [], decidesExit: false });
  };
  visit(parse(script));
  return effects;
}
