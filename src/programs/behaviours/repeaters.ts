// Programs that run a command on each item of a list.

import { once } from "../../base/collections.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";
import { stdinScriptSteps } from "./shells.ts";
import { runEach } from "./wrappers.ts";

/** Puts `item` where a word has the placeholder, as `xargs -I` and `find -exec` do. */
export function fillPlaceholder(
  call: ProgramCall,
  words: readonly Argument[],
  placeholder: string,
  item: Argument,
): Argument[] {
  return words.map((word) => {
    call.spend(word.text.length + 1);
    if (word.text === placeholder) return item;
    const around = word.text.split(placeholder);
    if (around.length === 1) return word;
    const fill = (text: string): string => {
      call.spend(word.text.length + around.length * text.length);
      return around.join(text);
    };
    const { text, matches } = item;
    if (text !== UNKNOWN && !matches) return { text: fill(text) };
    // The replacement is as long as the placeholder, so that offsets in the rest of the word still map to the script.
    const unknown = fill(UNKNOWN.repeat(placeholder.length));
    return { ...word, text: unknown, matches: matches && once(() => matches().map(fill)) };
  });
}

function delimiterOf(call: ProgramCall): string | undefined {
  const typed = call.valuesOf("--delimiter").at(-1)?.text;
  return typed === "\\n" ? "\n" : typed;
}

function itemsOf(call: ProgramCall, separator: RegExp): Argument[] {
  const input = call.has("--arg-file") ? undefined : call.input;
  if (input?.matches) return [{ text: UNKNOWN, matches: input.matches }];
  const delimiter = delimiterOf(call);
  const isUnread = delimiter === undefined ? /["'\\]/.test(input?.text ?? "") : delimiter.length !== 1;
  if (!input || isUnread) return [{ text: UNKNOWN }];
  // Known text holds no NUL, so under `--null` it is one item.
  const items = call.has("--null") ? [input.text] : input.text.split(delimiter ?? separator);
  return items.flatMap((text) => (text.trim() === "" ? [] : { text: text.trim() }));
}

function commandSteps(
  items: Argument[],
  call: ProgramCall,
  command: readonly Argument[],
  placeholder?: string,
): ProgramStep[] {
  if (command.length === 0) return [];
  const lines = items.length === 0 ? [{ text: UNKNOWN }] : items;
  const commands = placeholder
    ? lines.map((line) => fillPlaceholder(call, command, placeholder, line))
    : [[...command, ...items]];
  return commands.map((argv) => ({ kind: "command", argv, detached: true }));
}

export function xargs(call: ProgramCall): ProgramStep[] {
  const placeholder = call.valuesOf("-I", "-J", "-i")[0]?.text ?? (call.has("-i") ? "{}" : undefined);
  return commandSteps(itemsOf(call, placeholder ? /\n/ : /\s+/), call, call.operands, placeholder);
}

/** `sh -c SCRIPT`. A program that joins its words breaks the script up, but the script is what its author means to run. */
function isShellCommand([program, option, script]: readonly Argument[]): boolean {
  return /^(?:.*\/)?(?:ba|z|da|k)?sh$/.test(program?.text ?? "") && /^-\w*c$/.test(option?.text ?? "") && !!script;
}

export function watch(call: ProgramCall): ProgramStep[] {
  const { operands } = call;
  if (operands.length === 0) return [];
  return [
    call.has("--exec") || isShellCommand(operands)
      ? { kind: "command", argv: operands }
      : { kind: "script", words: operands },
  ];
}

/** GNU parallel hands its command to a shell. With no command, each item is one. */
export function parallel(call: ProgramCall): ProgramStep[] {
  const split = call.operands.findIndex(({ text }) => text.startsWith(":::"));
  const command = split < 0 ? call.operands : call.operands.slice(0, split);
  const items = split < 0 ? itemsOf(call, /\n/) : call.operands.slice(split + 1);
  if (command.length === 0) return split < 0 ? stdinScriptSteps(call) : runEach({ ...call, operands: items });
  const hasPlaceholder = command.some(({ text }) => text.includes("{}"));
  if (command.some(({ text }) => text.includes(" ")) && !isShellCommand(command) && !call.has("--quote")) {
    // An item that needs no quotes reads the same in the script.
    const arePlain = hasPlaceholder && items.length > 0 && items.every(({ text }) => /^[\w./-]+$/.test(text));
    return (arePlain ? items : [{ text: UNKNOWN }]).map((item) => ({
      kind: "script",
      words: fillPlaceholder(call, command, "{}", item),
      detached: true,
    }));
  }
  return commandSteps(items, call, command, hasPlaceholder ? "{}" : undefined);
}
