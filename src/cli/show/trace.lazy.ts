import { stripVTControlCharacters } from "node:util";
import { dim } from "../../base/style.ts";
import { quoted } from "../../base/text.ts";
import type { Trace, TracedEffect } from "../../engine/trace.lazy.ts";

/** With the decision above them, these fit a terminal of 24 lines by `COLUMNS`. */
const MAX_LINES = { effects: 13, rulesOfEffect: 3, unseen: 3 };
const COLUMNS = 100;

function linesOf({ subject, via, line, matched, nearly }: TracedEffect): string[] {
  const rules = [
    ...matched.map(({ rule, action, note }) => `matches ${rule} ${dim(`(${note ? `${action}; ${note}` : action})`)}`),
    ...nearly.map(({ rule, why }) => `misses ${rule}: ${why}`),
  ];
  const way = via.map((step) => dim(`${quoted(step)} › `)).join("");
  const heading = `  ${way}${subject}${line === "new" && via.length > 1 ? dim(" (new)") : ""}`;
  return [heading, ...rules.slice(0, MAX_LINES.rulesOfEffect).map((text) => `    ${text}`)];
}

function rowsOf(lines: readonly string[]): number {
  return lines.reduce((rows, line) => rows + Math.ceil(stripVTControlCharacters(line).length / COLUMNS), 0);
}

/** Effects that a rule matched come before near misses, and those before the rest, where not all of them fit. */
function rankOf({ matched, nearly, via }: TracedEffect): number {
  return matched.length > 0 ? 0 : nearly.length > 0 ? 1 : via.length === 0 ? 2 : 3;
}

export function showTrace({ effects, unseen }: Trace): string {
  let room = MAX_LINES.effects;
  const shown = new Set(
    effects.toSorted((a, b) => rankOf(a) - rankOf(b)).filter((each) => (room -= rowsOf(linesOf(each))) >= 0),
  );
  const isCut =
    shown.size < effects.length ||
    unseen.length > MAX_LINES.unseen ||
    effects.some(({ matched, nearly }) => matched.length + nearly.length > MAX_LINES.rulesOfEffect);
  return [
    ...(effects.length > 0 ? ["Effects:", ...effects.filter((each) => shown.has(each)).flatMap(linesOf)] : []),
    ...(unseen.length > 0 ? ["Not seen:", ...unseen.slice(0, MAX_LINES.unseen).map((text) => `  ${text}`)] : []),
    ...(isCut ? [dim("`--json` has the rest.")] : []),
  ].join("\n");
}
