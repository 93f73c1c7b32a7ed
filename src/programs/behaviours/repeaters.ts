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

function itemsOf(call: ProgramCall, separator: RegExp): Argument[] {
  const input = call.has("--arg-file") ? undefined : call.input;
  if (input?.matches) return [{ text: UNKNOWN, matches: input.matches }];
  if (!input || /["'\\]/.test(input.text) || call.has("--null", "--delimiter")) return [{ text: UNKNOWN }];
  return input.text.split(separator).flatMap((text) => (text.trim() === "" ? [] : { text: text.trim() }));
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

/** GNU parallel hands its command to a shell. With no command, each item is one. */
export function parallel(call: ProgramCall): ProgramStep[] {
  const split = call.operands.findIndex(({ text }) => text.startsWith(":::"));
  const command = split < 0 ? call.operands : call.operands.slice(0, split);
  const items = split < 0 ? itemsOf(call, /\n/) : call.operands.slice(split + 1);
  if (command.length === 0) return split < 0 ? stdinScriptSteps(call) : runEach({ ...call, operands: items });
  if (command.some(({ text }) => text.includes(" "))) {
    return [{ kind: "script", words: fillPlaceholder(call, command, "{}", { text: UNKNOWN }), detached: true }];
  }
  return commandSteps(items, call, command, command.some(({ text }) => text.includes("{}")) ? "{}" : undefined);
}
