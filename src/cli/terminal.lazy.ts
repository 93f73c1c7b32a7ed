// Lazy because `node:tty` loads the network stack, which a call with `--json` does not need.
import { isatty } from "node:tty";

export function isTerminal(descriptor: number): boolean {
  return isatty(descriptor);
}
