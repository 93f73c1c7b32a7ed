// Tables and fences say with their layout what prose says with words. Here they are put into words.
import { quoted } from "../../base/text.ts";
import type { Statement } from "../outline/statement.ts";

const COLUMNS = {
  shunned: /^(❌|(don't|do not|never|avoid|instead of|not|forbidden|wrong|bad)\b)/i,
  favoured: /^(✅|(do|use|instead|prefer|preferred|correct|good)\b)/i,
  change: /\b(chang\w+|modif\w+|touch\w*|edit\w*)\b/i,
  check: /\b(run|checks?|validat\w+|verif\w+|commands?|required|build|tests?)\b/i,
};

function rowWording({ parts: cells, leads: [header] }: Statement): string {
  const column = (role: keyof typeof COLUMNS, other = -1): number =>
    header?.parts.findIndex((title, index) => index !== other && COLUMNS[role].test(title)) ?? -1;
  const [shunned, change] = [column("shunned"), column("change")];
  const [favoured, check] = [column("favoured", shunned), column("check", change)];
  if (shunned >= 0 && favoured >= 0) return `Use ${cells[favoured]}, not ${cells[shunned]}`;
  const commands = cells.filter((cell, index) => index !== change && cell.includes("`"));
  if (change >= 0 && check >= 0) return `After changes to ${cells[change]}: ${commands.join(" and ")}`;
  return cells.join(" — ").replace(/(?<=[a-z)`])\. (?=[A-Z])/g, " — ");
}

function lineWording({ text, parts: [code = "", comment = ""] }: Statement): string {
  const [, shunned] = /^(?:not|never|instead of):\s*`?([^`]+)`?$/i.exec(comment) ?? [];
  return shunned ? `Use ${quoted(code)}, not ${quoted(shunned)}` : text;
}

/** The English that the grammar reads for a statement. */
export function wordingOf(statement: Statement): string {
  if (statement.layout === "row") return rowWording(statement);
  if (statement.layout === "line") return lineWording(statement);
  return statement.layout === "header" ? "" : statement.text;
}
