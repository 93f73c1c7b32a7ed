import { printable } from "../base/style.ts";
import { STDERR, writeTo } from "../io/files.ts";
import { isTerminal } from "./terminal.lazy.ts";

function wantsColour(descriptor: number): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : TERM !== "dumb" && isTerminal(descriptor);
}

const CLEAR_LINE = "\r\u001B[K";
let isPhaseShown = false;

/** Shows the current phase on a terminal, until the next output. The work is synchronous, so there is no spinner. */
export function showPhase(doing: string): void {
  isPhaseShown = process.env.TERM !== "dumb" && isTerminal(STDERR);
  if (isPhaseShown) writeTo(STDERR, `${CLEAR_LINE}${doing}…`);
}

export function clearPhase(): void {
  if (isPhaseShown) writeTo(STDERR, CLEAR_LINE);
  isPhaseShown = false;
}

/** Prints styled text and a line end, or nothing for no text. */
export function print(descriptor: number, text: string): void {
  clearPhase();
  if (text !== "") writeTo(descriptor, `${printable(text, wantsColour(descriptor))}\n`);
}

/** Whether a person is there to answer a question. */
export function canAsk(flags: { readonly json: boolean; readonly "no-interactive": boolean }): boolean {
  return !flags.json && !flags["no-interactive"] && isTerminal(0) && isTerminal(1);
}
