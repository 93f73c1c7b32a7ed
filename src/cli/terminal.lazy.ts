// `node:tty` brings in the network stack, which a call with `--json` has no need to wait for.
import { isatty } from "node:tty";

export function isTerminal(descriptor: number): boolean {
  return isatty(descriptor);
}
