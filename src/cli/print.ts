import { printable } from "../base/style.ts";
import { writeTo } from "../io/files.ts";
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
