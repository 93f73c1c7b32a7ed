import { type Flag, UNKNOWN } from "../ir/invocation.ts";
import type { ProgramOption, Role, ProgramUsage } from "./usage.ts";

interface ReadFlag {
  readonly flag: Flag;
  readonly role: Role;
}

/** The flags of one word. */
export interface FlagWord {
  readonly flags: readonly ReadFlag[];
  /** The index of the first word after the flags and their values. */
  readonly next: number;
  /** The last flag is not in the table, so the word at `next` may be its value. */
  readonly mayTakeValue: boolean;
}

/** The options that hold at one point of a command. */
export interface Syntax {
  /** The usages in force, that of the innermost subcommand first. */
  readonly usages: readonly ProgramUsage[];
  /** An option that no usage lists may take a value. */
  readonly open: boolean;
}

export function hasTrait({ usages }: Syntax, trait: "single-dash" | "plus" | "bare-cluster"): boolean {
  return usages.some(({ traits }) => traits.has(trait));
}

function abbreviatedOption({ options, traits }: ProgramUsage, name: string): ProgramOption | undefined {
  if (!traits.has("prefixes") || !name.startsWith("--")) return undefined;
  const candidates = new Set([...options].filter(([spelling]) => spelling.startsWith(name)).map(([, found]) => found));
  return candidates.size === 1 ? [...candidates][0] : undefined;
}

function optionNamed(syntax: Syntax, name: string): ProgramOption | undefined {
  const listed = name.startsWith("--") && hasTrait(syntax, "single-dash") ? name.slice(1) : name;
  for (const usage of syntax.usages) {
    const option = usage.options.get(name) ?? usage.options.get(listed) ?? abbreviatedOption(usage, name);
    if (option) return option;
  }
  return undefined;
}

function spellingsOf(syntax: Syntax, name: string, option: ProgramOption | undefined): string[] {
  const spellings = [name, ...(option?.spellings ?? [])];
  // Go's flag package, and so each program built on it, takes one dash or two.
  if (hasTrait(syntax, "single-dash")) spellings.push(name.startsWith("--") ? name.slice(1) : `-${name}`);
  return [...new Set(spellings)];
}

interface FlagToken {
  readonly name: string;
  readonly index: number;
  readonly attached: string | undefined;
}

/** The values that turn a switch off. */
const OFF = ["false", "0", "no", "off", "none"];

/** Reads one flag, whose value is attached or else starts at `next`. */
function readFlag(
  syntax: Syntax,
  argv: readonly string[],
  { name, index, attached }: FlagToken,
  next: number,
): FlagWord {
  const option = optionNamed(syntax, name);
  const takes = attached === undefined ? (option?.takes ?? "nothing") : "nothing";
  // BSD's `sed -i ''` gives its optional value as an empty word.
  const words = takes === "two words" ? 2 : Number(takes === "word" || (takes === "attached" && argv[next] === ""));
  const valueIndex = words > 0 && next + words <= argv.length ? next + words - 1 : undefined;
  const value = valueIndex === undefined ? attached : argv[valueIndex];
  const flag = { spellings: spellingsOf(syntax, name, option), value, index, valueIndex, uncertain: false };
  const isOff = option?.takes === "nothing" && OFF.includes(attached?.toLowerCase() ?? "");
  return {
    flags: [{ flag: isOff ? { ...flag, isOff } : flag, role: option?.role ?? "_" }],
    next: next + words,
    mayTakeValue: syntax.open && !option && attached === undefined && !name.startsWith("--no-"),
  };
}

/** In a `bare` cluster, as in `tar cfz out.tgz`, each value is one of the words that follow. */
function readCluster(syntax: Syntax, argv: readonly string[], index: number, bare: boolean): FlagWord {
  const letters = argv[index]?.slice(bare ? 0 : 1) ?? "";
  const flags: ReadFlag[] = [];
  let next = index + 1;
  for (let at = 0; at < letters.length && letters[at] !== UNKNOWN; at += 1) {
    const name = `-${letters[at]}`;
    const takesValue = (optionNamed(syntax, name)?.takes ?? "nothing") !== "nothing";
    const endsWord = !bare && at + 1 < letters.length && (takesValue || letters[at + 1] === "=");
    const attached = endsWord ? letters.slice(at + 1).replace(/^=/, "") : undefined;
    const read = readFlag(syntax, argv, { name, index, attached }, next);
    flags.push(...read.flags);
    next = read.next;
    if (endsWord) break;
  }
  return { flags, next, mayTakeValue: false };
}

/** Whether every letter of a word is a listed option, up to one that takes the rest as its value. */
function isKnownCluster(syntax: Syntax, word: string): boolean {
  for (const letter of word.slice(1)) {
    const option = optionNamed(syntax, `-${letter}`);
    if (option?.takes !== "nothing") return option !== undefined;
  }
  return true;
}

export function readFlagWord(syntax: Syntax, argv: readonly string[], index: number): FlagWord {
  const word = argv[index] ?? "";
  if (!word.startsWith("-") && !word.startsWith("+")) return readCluster(syntax, argv, index, true);
  const equals = word.indexOf("=");
  const name = equals < 0 ? word : word.slice(0, equals);
  const typed = { name, index, attached: equals < 0 ? undefined : word.slice(equals + 1) };
  const isWhole =
    name.length === 2 ||
    word.startsWith("--") ||
    /^(?:\+|-\d+$)/.test(word) ||
    hasTrait(syntax, "single-dash") ||
    optionNamed(syntax, name) !== undefined;
  if (isWhole) return readFlag(syntax, argv, typed, index + 1);
  if (!syntax.open || isKnownCluster(syntax, word)) return readCluster(syntax, argv, index, false);

  const whole = readFlag(syntax, argv, typed, index + 1);
  const letters = /^-[A-Za-z\d]+$/.test(word) ? Array.from(word.slice(1), (letter) => `-${letter}`) : [];
  const guesses = letters.map((letter): ReadFlag => {
    const spellings = spellingsOf(syntax, letter, optionNamed(syntax, letter));
    return { flag: { spellings, index, uncertain: true }, role: "_" };
  });
  return { ...whole, flags: [...whole.flags, ...guesses] };
}
