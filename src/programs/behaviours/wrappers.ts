import { baseName } from "../../base/paths.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { isKnown, touching } from "../places.ts";
import type { Argument, Behaviour, Call, Deed } from "../program.ts";
import { runningOurEntryPoint } from "./policy.ts";

const STANDARD_INPUT = new Set(["-", "/dev/stdin", "/dev/fd/0"]);
const UNKNOWN_SCRIPT: Deed = { kind: "unresolved", cause: "the script is known only when it runs" };
/** Past this many lines of input, `xargs -I` is judged once, on an unknown line. */
const MOST_LINES = 100;

/** The file is read. What it holds is not looked into, but it has to be a file that can be named. */
function runningFile(call: Call, file: Argument): Deed[] {
  return file.matches || isKnown(baseName(file.text)) ? touching("read", call.cwd, [file]) : [UNKNOWN_SCRIPT];
}

function runningInput({ input, cwd }: Call, parameters: readonly Argument[] = []): Deed[] {
  return input ? [{ kind: "script", words: [input], parameters, cwd, consumesInput: true }] : [];
}

export function shell(call: Call): Deed[] {
  const [first, ...rest] = call.operands;
  if (call.has("--version", "--help") || (call.has("-n") && !call.has("-i"))) return [];
  if (call.has("-c")) {
    return first
      ? [
          {
            kind: "script",
            words: [first],
            parameters: rest.slice(1),
            options: call.argv.slice(0, call.argv.indexOf(first)),
          },
        ]
      : [];
  }
  if (call.has("-s")) return runningInput(call, call.operands);
  return !first || STANDARD_INPUT.has(first.text) ? runningInput(call, rest) : runningFile(call, first);
}

export function source(call: Call): Deed[] {
  const [file] = call.operands;
  if (!file) return [];
  return STANDARD_INPUT.has(file.text) ? runningInput(call) : runningFile(call, file);
}

export function evaluate({ operands }: Call): Deed[] {
  return [{ kind: "script", words: operands, inline: true }];
}

export function trap({ operands: [action, signal] }: Call): Deed[] {
  return action && signal && action.text !== "-" ? [{ kind: "script", words: [action], detached: true }] : [];
}

/** `command` and `builtin`. With `-v` they only say what a name is. */
export function runInShell(call: Call): Deed[] {
  return call.has("-v", "-V") ? [] : [{ kind: "command", argv: call.operands, inline: true }];
}

/** With no command, `sudo -s` and `su` start a shell, which reads the input. */
export function sudo(call: Call): Deed[] {
  if (call.has("--edit")) return touching("write", call.cwd, call.operands);
  if (call.operands.length === 0) return call.has("-s", "-i") ? runningInput(call) : [];
  return call.has("--list") ? [] : [{ kind: "command", argv: call.operands }];
}

export function su(call: Call): Deed[] {
  return call.has("-c") ? [] : runningInput(call);
}

export function env(call: Call): Deed[] {
  const argv = call.operands.slice(call.operands[0]?.text === "-" ? 1 : 0);
  const split = call.valuesOf("-S");
  return [
    split.length > 0
      ? { kind: "script", words: [...split, ...argv], cwd: call.cwd }
      : { kind: "command", argv, cwd: call.cwd },
  ];
}

/** For a program whose own operands come first, as in `mise exec node@20 -- npm test`. */
export function runAfterDashes({ argv, cwd }: Call): Deed[] {
  const dashes = argv.findIndex(({ text }) => text === "--");
  return dashes < 0 ? [] : [{ kind: "command", argv: argv.slice(dashes + 1), cwd }];
}

/** Each operand is a script of its own. */
export function runEach({ operands, cwd }: Call): Deed[] {
  return operands.map((word) => ({ kind: "script", words: [word], cwd, detached: true }));
}

/** Puts `item` where a word has the placeholder, as `xargs -I` and `find -exec` do. */
export function filledIn(words: readonly Argument[], placeholder: string, item: Argument): Argument[] {
  return words.map((word) => {
    if (word.text === placeholder) return item;
    if (!word.text.includes(placeholder)) return word;
    const fill = (text: string): string => word.text.replaceAll(placeholder, () => text);
    if (item.text !== UNKNOWN) return { text: fill(item.text) };
    // At an equal length, the rest of the word keeps its place in the script.
    const { matches } = item;
    return { ...word, text: fill(UNKNOWN.repeat(placeholder.length)), matches: matches && (() => matches().map(fill)) };
  });
}

function itemsOf(call: Call, separator: RegExp): Argument[] {
  const input = call.has("--arg-file") ? undefined : call.input;
  if (input?.matches) return [{ text: UNKNOWN, matches: input.matches }];
  if (!input || /["'\\]/.test(input.text) || call.has("--null", "--delimiter")) return [{ text: UNKNOWN }];
  return input.text.split(separator).flatMap((text) => (text.trim() === "" ? [] : { text: text.trim() }));
}

function runningOnItems(
  call: Call,
  command: readonly Argument[],
  placeholder: string | undefined,
  items: Argument[],
): Deed[] {
  const lines = items.length > MOST_LINES || items.length === 0 ? [{ text: UNKNOWN }] : items;
  const commands = placeholder ? lines.map((line) => filledIn(command, placeholder, line)) : [[...command, ...items]];
  return command.length === 0 ? [] : commands.map((argv) => ({ kind: "command", argv, cwd: call.cwd, detached: true }));
}

export function xargs(call: Call): Deed[] {
  const placeholder = call.valuesOf("-I", "-J", "-i")[0]?.text ?? (call.has("-i") ? "{}" : undefined);
  return runningOnItems(call, call.operands, placeholder, itemsOf(call, placeholder ? /\n/ : /\s+/));
}

/** GNU parallel hands its command to a shell. With no command, each item is one. */
export function parallel(call: Call): Deed[] {
  const split = call.operands.findIndex(({ text }) => text.startsWith(":::"));
  const command = split < 0 ? call.operands : call.operands.slice(0, split);
  const items = split < 0 ? itemsOf(call, /\n/) : call.operands.slice(split + 1);
  if (command.length === 0) return split < 0 ? runningInput(call) : runEach({ ...call, operands: items });
  if (command.some(({ text }) => text.includes(" "))) {
    return [{ kind: "script", words: filledIn(command, "{}", { text: UNKNOWN }), detached: true }];
  }
  return runningOnItems(call, command, command.some(({ text }) => text.includes("{}")) ? "{}" : undefined, items);
}

/** An interpreter is not looked into. But a program that is piped to one cannot even be read by a reviewer. */
export function interpreter(...inlineFlags: readonly string[]): Behaviour {
  return (call) => {
    if (call.has(...inlineFlags, "--version", "--help")) return [];
    const [file] = call.operands;
    if (!file || STANDARD_INPUT.has(file.text)) return call.input?.text === UNKNOWN ? [UNKNOWN_SCRIPT] : [];
    if (file.text === `/dev/fd/${UNKNOWN}`) return [UNKNOWN_SCRIPT];
    return [...touching("read", call.cwd, [file]), ...runningOurEntryPoint(call, call.operands)];
  };
}

/** `python -m pytest` runs pytest. The name is a copy, with no place in the script: no other command could stand there. */
export function python(call: Call): Deed[] {
  const [module] = call.valuesOf("-m");
  return module ? [{ kind: "command", argv: [{ text: module.text }, ...call.operands] }] : interpreter("-c")(call);
}

/** Perl and Ruby, which with `-n` or `-p` filter files as sed does. */
export function filterLanguage(call: Call): Deed[] {
  const files = call.operands.slice(call.has("-e", "-E") ? 0 : 1);
  const access = call.has("-i") ? "write" : "read";
  return [
    ...interpreter("-e", "-E", "-v")(call),
    ...(call.has("-i", "-n", "-p") ? touching(access, call.cwd, files) : []),
  ];
}
