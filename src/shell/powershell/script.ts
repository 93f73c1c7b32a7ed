// Text that becomes code while the script runs.
import { parsePowerShell } from "../../../grammar/powershell/parser.ts";
import { clipped, oneLine } from "../../base/text.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { UnresolvedEffect } from "../../ir/effect.ts";
import { blockValue } from "./blocks.ts";
import type { PowerShellFrame } from "./frame.ts";
import { argumentOf, mapLeaves, NULL, type Value } from "./values.ts";

export const STEPS_PER_PARSED_CHARACTER = 8;

export function syntaxErrorEffect(message: string): UnresolvedEffect {
  const shown = clipped(oneLine(message), 80).replaceAll(UNKNOWN, "…");
  return { kind: "unresolved", cause: `the script has a syntax error (${shown})` };
}

/** The block that each text of a value stands for. */
export function parseBlock(value: Value, frame: PowerShellFrame): Value {
  const { collector } = frame.interpreter;
  return mapLeaves(value, (leaf) => {
    if (leaf.kind === "block") return leaf;
    const { text, locate = () => undefined } = argumentOf(leaf);
    collector.spend(STEPS_PER_PARSED_CHARACTER * text.length);
    const parsed = parsePowerShell(text);
    if (parsed.error !== undefined) {
      collector.add(syntaxErrorEffect(parsed.error));
      return NULL;
    }
    const source = { text, locate };
    return blockValue({ kind: "block", body: parsed.statements, start: 0, end: text.length }, { ...frame, source });
  });
}
