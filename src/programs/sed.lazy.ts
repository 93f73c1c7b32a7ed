// Computes the output of `sed`, for the scripts that agents write: `s`, `d`, `a` and `i`.
import { RE2JS, RE2JSException } from "re2js";
import { LIMITS } from "../base/limits.ts";
import { type Invocation, UNKNOWN } from "../ir/invocation.ts";
import { type RegexSyntax, regexSource } from "./search-pattern.ts";

/** A line's number, counted from 1, or an expression that it matches. */
type Address = number | "last" | RE2JS;

interface SedCommand {
  readonly from?: Address;
  readonly to?: Address;
  /** Changes a line and the texts around it. Returns false if the line is deleted. */
  apply(line: Line): boolean;
}

interface Line {
  text: string;
  readonly before: string[];
  readonly after: string[];
}

const ADDRESS = String.raw`\d+|\$|/(?:\\.|[^\\/\n])+/`;
const SUBSTITUTION = String.raw`s(?<mark>[^\w\s\\])(?<old>(?:\\.|(?!\k<mark>)[^\\\n])+)\k<mark>(?<fresh>(?:\\[^]|(?!\k<mark>)[^\\\n])*)\k<mark>(?<flags>[gI]*)`;
const INSERTION = String.raw`(?<side>[ai])(?:\\\n?| +)(?<added>(?:\\[^]|[^\\\n])*)`;
const COMMAND = String.raw`\s*(?:(?<from>${ADDRESS})(?:,(?<to>${ADDRESS}))?)? *(?:${SUBSTITUTION}|${INSERTION}|d) *(?:[;\n]\s*|$)`;

function checkLength(text: string): void {
  if (text.length > LIMITS.judgedFileBytes) throw new RangeError("the text is too long to judge");
}

/** The character that follows a backslash. Other letters, as in `\U` and `\x41`, have meanings that are not computed. */
function unescaped(character: string): string {
  if (/[a-mo-su-zA-Z]/.test(character)) throw new RangeError("the escape is not understood");
  return { n: "\n", t: "\t" }[character] ?? character;
}

function addressOf(text: string | undefined, syntax: RegexSyntax): Address | undefined {
  if (text?.startsWith("/")) return RE2JS.compile(regexSource(text.slice(1, -1), syntax));
  return text === "$" ? "last" : text === undefined ? undefined : Number(text);
}

function substituted(text: string, regex: RE2JS, fresh: string, isGlobal: boolean): string {
  const matcher = regex.matcher(text);
  let [result, end] = ["", 0];
  while (matcher.find()) {
    const replacement = fresh.replace(/&|\\(\d)|\\([^])/g, (_, group?: string, other?: string) =>
      other === undefined ? (matcher.group(Number(group ?? 0)) ?? "") : unescaped(other),
    );
    [result, end] = [result + text.slice(end, matcher.start()) + replacement, matcher.end()];
    checkLength(result);
    if (!isGlobal) break;
  }
  return result + text.slice(end);
}

function actionOf(parts: Record<string, string | undefined>, syntax: RegexSyntax): SedCommand["apply"] {
  const { old, fresh = "", flags = "", side, added = "" } = parts;
  const regex = old && RE2JS.compile((flags.includes("I") ? "(?i)" : "") + regexSource(old, syntax));
  const text = added.replace(/\\([^])/g, (_, character: string) => unescaped(character));
  return (line) => {
    if (regex) line.text = substituted(line.text, regex, fresh, flags.includes("g"));
    if (side) (side === "i" ? line.before : line.after).push(text);
    return Boolean(regex ?? side);
  };
}

/** Undefined if a part of the script is not understood. */
function parseCommands(script: string, syntax: RegexSyntax): SedCommand[] | undefined {
  const matches = [...script.matchAll(new RegExp(COMMAND, "gy"))];
  if (matches.reduce((length, [text]) => length + text.length, 0) < script.length) return undefined;
  return matches.map(({ groups = {} }) => ({
    from: addressOf(groups.from, syntax),
    to: addressOf(groups.to, syntax),
    apply: actionOf(groups, syntax),
  }));
}

function run(commands: readonly SedCommand[], input: string): string {
  const lines = input === "" ? [] : input.replace(/\n$/, "").split("\n");
  // `0,/a/` is open before the first line, which can therefore end it.
  const openRanges = new Set(commands.filter(({ from }) => from === 0));
  let output = "";
  for (const [index, text] of lines.entries()) {
    const line: Line = { text, before: [], after: [] };
    const isAt = (address: Address): boolean =>
      address instanceof RE2JS ? address.test(line.text) : index + 1 === (address === "last" ? lines.length : address);
    const selects = (command: SedCommand): boolean => {
      const { from, to } = command;
      const wasOpen = openRanges.has(command);
      if (!wasOpen && from !== undefined && !isAt(from)) return false;
      const ends = to === undefined || (typeof to === "number" ? index + 1 >= to : wasOpen && isAt(to));
      if (ends) openRanges.delete(command);
      else openRanges.add(command);
      return true;
    };
    const isKept = commands.every((command) => !selects(command) || command.apply(line));
    output += [...line.before, ...(isKept ? [line.text] : []), ...line.after].map((each) => `${each}\n`).join("");
    checkLength(output);
  }
  return output;
}

/** The text after the command has edited it. Undefined if that cannot be computed, or is too long to judge. */
export function textAfterSed({ flags, operands }: Invocation, text: string): string | undefined {
  const flagsNamed = (name: string): typeof flags => flags.filter(({ spellings }) => spellings.includes(name));
  if (["-n", "-f", "-z"].some((name) => flagsNamed(name).length > 0)) return undefined;
  const given = flagsNamed("-e").map(({ value }) => value);
  // On macOS, `-i ''` puts an empty word before the script.
  const first = operands.find(({ spellings }) => spellings[0] !== "")?.spellings[0];
  const script = given.length > 0 ? given.join("\n") : (first ?? "");
  if (script.includes(UNKNOWN)) return undefined;
  try {
    const commands = parseCommands(script, flagsNamed("-E").length > 0 ? "extended" : "basic");
    return commands && run(commands, text);
  } catch (error) {
    if (error instanceof RE2JSException || error instanceof RangeError) return undefined;
    throw error;
  }
}
