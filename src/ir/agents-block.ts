import { type Line, linesOfProse } from "../base/text.ts";

const BLOCK_OPEN = '<policy_system priority="1">';
const BLOCK_CLOSE = "</policy_system>";

export type BlockSearch =
  | { readonly state: "absent" }
  | { readonly state: "found"; readonly start: number; readonly end: number }
  | { readonly state: "damaged"; readonly markers: readonly Line[] };

/** A formatter may have escaped the tag, as `\<policy\_system` or `&lt;policy_system`. */
function tagIn({ text }: Line): string {
  return text.trim().replaceAll("\\", "").replace("&lt;", "<").replace("&gt;", ">").replaceAll("&quot;", '"');
}

/** A line indented by four spaces or a tab is a code example, and is never a marker. */
function isMarker(line: Line): boolean {
  return (
    line.text.includes("_system") &&
    [BLOCK_OPEN, BLOCK_CLOSE].includes(tagIn(line)) &&
    !/^(?: {4}| *\t)/.test(line.text)
  );
}

/** Finds our block in an instruction file, from the start of its first marker to the end of its second. */
export function findBlock(text: string): BlockSearch {
  if (!/policy\\?_system/.test(text)) return { state: "absent" };
  const markers = linesOfProse(text).filter(isMarker);
  const [open, close] = markers;
  if (!open) return { state: "absent" };
  const isWhole = markers.length === 2 && tagIn(open) === BLOCK_OPEN && close && tagIn(close) === BLOCK_CLOSE;
  return isWhole
    ? { state: "found", start: open.start + open.text.search(/[^\s\uFEFF]/), end: close.end }
    : { state: "damaged", markers };
}
