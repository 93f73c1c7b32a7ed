import { baseName } from "../base/paths.ts";
import type { Flag, Invocation, Operand } from "../ir/invocation.ts";

function flagsIn(word: string, index: number): Flag[] {
  const equals = word.indexOf("=");
  const name = equals < 0 ? word : word.slice(0, equals);
  const whole = { spellings: [name], value: equals < 0 ? undefined : word.slice(equals + 1), index, doubtful: false };
  const letters = /^-[A-Za-z\d]{2,}$/.test(word) ? Array.from(word.slice(1)) : [];
  return [whole, ...letters.map((letter) => ({ spellings: [`-${letter}`], index, doubtful: true }))];
}

/** Sorts a command's words into flags and operands. */
export function readInvocation(argv: readonly string[]): Invocation {
  const flags: Flag[] = [];
  const operands: Operand[] = [];
  let optionsEnded = false;
  for (const [index, word] of argv.entries()) {
    if (index === 0) continue;
    if (!optionsEnded && word === "--") optionsEnded = true;
    else if (!optionsEnded && /^-./.test(word)) flags.push(...flagsIn(word, index));
    else {
      const doubtful = flags.at(-1)?.index === index - 1 && flags.at(-1)?.value === undefined;
      operands.push({ spellings: [word], index, doubtful });
    }
  }
  return { argv, program: baseName(argv[0] ?? ""), flags, operands };
}
