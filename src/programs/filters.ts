// What a text filter shows of its input: some lines, a count, or only the names in an environment file.
import type { Invocation } from "../ir/invocation.ts";

/** Programs that send what they read to standard output. */
const FILTERS = ["cat", "grep", "egrep", "rg", "sed", "awk", "cut", "head", "tail", "sort", "uniq", "tr"];
const DIGESTS = ["wc", "cksum", "md5", "md5sum", "shasum", "sha1sum", "sha256sum", "sha512sum"];

/** A substitution of all from the `=` on, whose replacement repeats nothing of the match. */
const MASKS_VALUES = /^s([/|#,@])=\.[*+]\$?\1(?:(?!\1)[^&\\])*\1g?$/;
/** `^[A-Z_]*=`, `^\w+` or `^[^=]*`. */
const MATCHES_NAMES = /^\^(?:(?:\[[\w-]+\]|\[\^[#\s]*=[#\s]*\]|\\w)(?:\*|\\?\+)?|\w)+=?$/;
const PRINTS_FIRST_FIELD = /^(?:\/[^/]*\/ *)?\{ *print \$1(?:[ ,]*(?:"[^"]*"|length\(\$2\)))* *\}$/;
/** A blank line, a comment, or an assignment whose value ends on the same line. */
const WHOLE_ENTRY = /^\s*(?:#.*|(?:export\s+)?[\w.-]+\s*=\s*(?:(["'`]).*\1.*|[^"'`\s].*(?<!\\))?)?$/;

function valueOf({ flags }: Invocation, name: string): string | undefined {
  return flags.findLast(({ spellings }) => spellings.includes(name))?.value;
}

function has({ flags }: Invocation, ...names: readonly string[]): boolean {
  return flags.some(({ spellings }) => names.some((name) => spellings.includes(name)));
}

/** The table reads `-d=` as an option with an empty value. */
function splitsAtEquals(command: Invocation, option: string): boolean {
  const value = valueOf(command, option);
  return value === "=" || (value === "" && command.argv.includes(`${option}=`));
}

function isSearch({ program }: Invocation): boolean {
  return program === "grep" || program === "egrep" || program === "rg";
}

export function isFilter({ program }: Invocation): boolean {
  return FILTERS.includes(program);
}

export function comparesFiles({ program }: Invocation): boolean {
  return program === "diff" || program === "cmp";
}

/** Whether it prints only a count or a digest of its input, or nothing. */
export function summarises(command: Invocation): boolean {
  if (command.program === "diff") return has(command, "--brief");
  if (command.program === "cmp") return has(command, "--silent");
  return DIGESTS.includes(command.program) || (isSearch(command) && has(command, "--count", "--quiet"));
}

/** Whether each line that it prints is a whole line of its input. */
export function keepsLinesWhole(command: Invocation): boolean {
  if (isSearch(command)) return !has(command, "--only-matching", "--replace");
  return ["cat", "head", "tail", "sort", "uniq"].includes(command.program) && !has(command, "--bytes");
}

/** Whether it drops what follows the first `=` of each line. */
export function dropsValues(command: Invocation): boolean {
  const expression = valueOf(command, "-e") ?? command.operands[0]?.spellings[0] ?? "";
  if (command.flags.filter(({ spellings }) => spellings.includes("-e")).length > 1) return false;
  switch (command.program) {
    case "cut":
      return splitsAtEquals(command, "-d") && valueOf(command, "-f") === "1" && !has(command, "--complement");
    case "awk":
      return splitsAtEquals(command, "-F") && PRINTS_FIRST_FIELD.test(expression);
    case "sed":
      return MASKS_VALUES.test(expression);
    default:
      return isSearch(command) && has(command, "--only-matching") && MATCHES_NAMES.test(expression);
  }
}

/** False for a file with a value of several lines, such as a private key, which `dropsValues` would leave in. */
export function hasOneLineValues(text: string): boolean {
  return text.split(/\r?\n/).every((line) => WHOLE_ENTRY.test(line));
}
