import { STDERR, writeTo } from "../io/files.ts";
import { isTerminal } from "./terminal.lazy.ts";

const CLEAR_LINE = "\r\u001B[K";

/** Names the current phase on a terminal, and leaves no trace of it. The work never yields, so nothing can spin. */
export async function withProgress<T>(
  flags: { readonly json: boolean; readonly quiet: boolean },
  work: (onPhase?: (doing: string) => void) => Promise<T>,
): Promise<T> {
  if (flags.json || flags.quiet || process.env.TERM === "dumb" || !isTerminal(STDERR)) return work();
  try {
    return await work((doing) => writeTo(STDERR, `${CLEAR_LINE}${doing}…`));
  } finally {
    writeTo(STDERR, CLEAR_LINE);
  }
}
