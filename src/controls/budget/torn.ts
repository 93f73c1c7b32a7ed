import { isRecord } from "../../base/collections.ts";
import { parseRecord } from "../store/journal.ts";
import { TOKEN_KINDS } from "./tokens.ts";

/** What ends a member that was cut: after it, in a number, a text or an escape, or in, after or before its name. */
const MEMBER_ENDS = ["", "0", '0000"', 'n"', '":0', ":0", '"":0'];
const ENDINGS = MEMBER_ENDS.flatMap((end) => [`${end}}`, `${end}}}`]);

/** Whether this is how a charge starts, with nothing wrong but that the rest is missing. */
export function isTorn(text: string): boolean {
  return ENDINGS.some((ending) => {
    const record = parseRecord(text + ending);
    // A whole line that lost the brace after its tokens can be closed too, and has the later fields among them.
    const counts = isRecord(record?.tokens) ? Object.keys(record.tokens) : [];
    return record !== undefined && counts.every((name) => TOKEN_KINDS.some((kind) => kind.startsWith(name)));
  });
}
