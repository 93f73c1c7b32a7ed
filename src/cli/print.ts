import { printable } from "../base/style.ts";
import { STDERR, writeTo } from "../io/files.ts";
import { isTerminal } from "./terminal.lazy.ts";

function wantsColour(descriptor: number): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : TERM !== "dumb" && isTerminal(descriptor);
}

/** Prints styled text and a line end, or nothing for no text. */
export function print(descriptor: number, text: string): void {
  if (text !== "") writeTo(descriptor, `${printable(text, wantsColour(descriptor))}\n`);
}

/** Whether a person is there to answer a question. */
export function canAsk(flags: { readonly json: boolean; readonly "no-interactive": boolean }): boolean {
  return !flags.json && !flags["no-interactive"] && isTerminal(0) && isTerminal(1);
}

const CLEAR_LINE = "\r\u001B[K";

/** Shows the current phase on a terminal, and erases it afterwards. The work is synchronous, so there is no spinner. */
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
