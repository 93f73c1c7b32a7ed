import { type Line, linesOutsideFences } from "../base/lines.ts";

const BLOCK_OPEN = '<policy_system priority="1">';
const BLOCK_CLOSE = "</policy_system>";

export type BlockSearch =
  | { readonly state: "absent" }
  | { readonly state: "found"; readonly start: number; readonly end: number }
  | { readonly state: "damaged"; readonly markers: readonly Line[] };

/** Four spaces or a tab make the line code: somebody's example, which must not be written over. */
function isMarker({ text }: Line): boolean {
  return [BLOCK_OPEN, BLOCK_CLOSE].includes(text.trim()) && !/^(?: {4}| *\t)/.test(text);
}

/** Finds our block in an instruction file, from the start of its first marker to the end of its second. */
export function findBlock(text: string): BlockSearch {
  if (!text.includes("policy_system")) return { state: "absent" };
  const markers = linesOutsideFences(text).filter(isMarker);
  const [open, close] = markers;
  if (!open) return { state: "absent" };
  const isWhole = markers.length === 2 && open.text.trim() === BLOCK_OPEN && close?.text.trim() === BLOCK_CLOSE;
  return isWhole
    ? { state: "found", start: open.start + open.text.indexOf("<"), end: close.end }
    : { state: "damaged", markers };
}
