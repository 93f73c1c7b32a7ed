import { isFlag } from "../../../../grammar/sentence/shapes.ts";
import { baseName } from "../../../base/paths.ts";
import { quoted } from "../../../base/words.ts";
import { isPlaceholder, patternWords, startsWith, wordsOfCommand } from "./command-text.ts";
import type { Draft, Site } from "./finding.ts";
import type { Limits } from "./limits.ts";
import { commandsAdvised, replacementFor, withoutSamples, wrapping, wrappingShown } from "./remedies.ts";

type Words = readonly string[];

export interface CommandBan {
  readonly words: Words;
  readonly action: Limits["action"];
  /** What the sentence, or the one after it, says to use instead. */
  readonly remedies: readonly string[];
  readonly except?: readonly string[];
}

/** A ban keeps its force as a warning or a question. It still names the new form, so as not to catch it. */
function rewriting({ action }: CommandBan, from: Words, to: Words): Draft {
  return { command: [from.join(" ")], rewrite_to: to.join(" "), action: action === "block" ? "rewrite" : action };
}

/** Patterns know a program by its base name, so only the word as it is typed tells `rake` from `bin/rake`. */
function isSameProgramElsewhere([program = ""]: Words, [other = ""]: Words): boolean {
  return other !== program && baseName(other) === program;
}

/** Spares the advised commands that the ban would catch: `pnpm test --run` beside a ban on `pnpm test`. */
function sparing({ words, except = [] }: CommandBan, advised: readonly Words[]): Pick<Draft, "command" | "except"> {
  const longer = advised.filter((each) => each.length > words.length && startsWith(each, words));
  const isOperand = (word = ""): boolean => isPlaceholder(word) || /[/.]/.test(word);
  if (longer.some((each) => isOperand(each[words.length]))) return { command: [`${words.join(" ")} $`] };
  const spared = longer.map((each) => {
    const flag = each.slice(words.length).find(isFlag);
    const isByFlag = flag !== undefined && flag === each[words.length];
    return (isByFlag ? [...words, flag] : (patternWords(each.join(" ")) ?? each)).join(" ");
  });
  const all = [...new Set([...except, ...spared])];
  return { command: [words.join(" ")], ...(all.length > 0 && { except: all }) };
}

export function commandDraft(ban: CommandBan, site: Site): Draft {
  const { words, action } = ban;
  const remedies = ban.remedies.map(wordsOfCommand);
  if (action === "require_approval") return { ...sparing(ban, []), action };

  for (const remedy of ban.except ? [] : remedies) {
    const [from, written] = withoutSamples(words, remedy);
    const to = replacementFor(from, written);
    if (to) return rewriting(ban, from, to);
  }
  const advised = [...remedies, ...site.neighbours.flatMap(commandsAdvised).map(wordsOfCommand)];
  const wrapped = advised.map((each) => wrapping(words, each)).find(Boolean) ?? wrappingShown(words, site);
  if (wrapped && !ban.except) return rewriting(ban, words, wrapped);

  const isByPath = advised.some((each) => isSameProgramElsewhere(words, each));
  const [remedy] = ban.remedies.toSorted(
    (a, b) => Number(b.includes(words.at(-1) ?? "")) - Number(a.includes(words.at(-1) ?? "")),
  );
  return {
    ...sparing(ban, advised),
    ...(isByPath && { condition: `input.argv contains ${JSON.stringify(words[0])}` }),
    action,
    ...(remedy && { reason: `Use ${quoted(remedy)} instead.` }),
  };
}
