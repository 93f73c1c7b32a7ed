// A host acts on parts of a prompt before its model sees them: a leading `/` is a command, and a mention attaches a file.
import type { Sigil } from "../../host/headless.ts";

export interface EscapedPrompt {
  readonly text: string;
  /** Puts the sigils back in an answer, so that its quotes match the original prompt. */
  restore(answer: string): string;
}

/** With this line first, no prompt starts with a slash command. */
const OPENING = "Answer in text alone, and call no tool.";

/** Each sigil's name, and its full-width and small forms in Unicode, which a model reads as the sigil itself. */
const SIGILS: Readonly<Record<Sigil, { readonly name: string; readonly forms: readonly string[] }>> = {
  "@": { name: "at sign", forms: ["\uFF20", "\uFE6B"] },
  $: { name: "dollar sign", forms: ["\uFF04", "\uFE69"] },
};

/** A substitute that is absent from the prompt, so that `restore` changes nothing else. */
function substituteFor(sigil: Sigil, prompt: string): string {
  const { forms } = SIGILS[sigil];
  const free = forms.find((form) => !prompt.includes(form));
  if (free !== undefined) return free;
  const numbered = (number: number): string => `[${forms[0]}${number}]`;
  const taken = new Set(prompt.match(/\[.\d+\]/g));
  let number = 1;
  while (taken.has(numbered(number))) number += 1;
  return numbered(number);
}

/** A model that answers in JSON may write a substitute with `\u` escapes. */
function spellingsOf(substitute: string): string[] {
  const escaped = (spell: (hex: string) => string): string =>
    substitute.replace(/[^ -~]/g, (character) => `\\u${spell(character.charCodeAt(0).toString(16))}`);
  return [substitute, escaped((hex) => hex), escaped((hex) => hex.toUpperCase())];
}

/** Replaces each of `sigils` with a character that looks like it, and tells the model so. */
export function escapePrompt(prompt: string, sigils: readonly Sigil[]): EscapedPrompt {
  const used = sigils.filter((sigil) => prompt.includes(sigil));
  const pairs = used.map((sigil) => ({ sigil, substitute: substituteFor(sigil, prompt) }));
  const notes = pairs.map(
    ({ sigil, substitute }) => `Below, ${substitute} stands for the ASCII ${SIGILS[sigil].name}. You may write either.`,
  );
  const body = pairs.reduce((text, { sigil, substitute }) => text.split(sigil).join(substitute), prompt);
  const reversals = pairs.flatMap(({ sigil, substitute }) => spellingsOf(substitute).map((from) => ({ from, sigil })));
  return {
    text: `${[OPENING, ...notes].join(" ")}\n\n${body}`,
    restore: (answer) => reversals.reduce((text, { from, sigil }) => text.split(from).join(sigil), answer),
  };
}
