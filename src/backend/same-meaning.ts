// Compares two versions of a generated file. One that a formatter has only restyled counts as up to date, or `sync` and
// the formatter would undo each other for ever.
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";

/** Formatting never adds or removes a letter, so comparing the letters finds most changes without parsing. */
function letters(text: string): string {
  return text.replace(/\P{L}+/gu, "");
}

/**
 * The words and the code of Markdown, without its wrapping, list markers, rules, table borders, emphasis and escapes.
 */
function markdownMeaning(text: string): string {
  const plain = (prose: string): string =>
    prose.replace(/[\\*_]/g, "").replace(/[|#]|(?<![^\s|]):?[-=]+:?(?![^\s|])/g, " ");
  return text
    .replace(/^(?:[\s>]|[-+*] |\d+[.)] )+/gm, " ")
    .replaceAll("~~~", "```")
    .split(/(`+[^`]*`+)/)
    .map((part, index) => (index % 2 === 0 ? plain(part) : part))
    .join("")
    .replace(/\s+/g, " ")
    .trim();
}

function starlarkMeaning(text: string): string {
  const tokens = text.match(/"(?:[^"\\\n]|\\.)*"|#.*|\w+|\S/g) ?? [];
  return tokens.filter((token, at) => token !== "," || !/^[)\]]$/.test(tokens[at + 1] ?? "")).join(" ");
}

/** Without what formatters change: spacing, quotes, semicolons, commas and parentheses. Comments stay whole. */
function javaScriptMeaning(text: string): string {
  return text.replace(/(\/\/.*\n)|[\s'";,()]/g, "$1");
}

function dataMeaning(data: unknown): string {
  return JSON.stringify(data, (key, value: unknown) =>
    key === "guidance" && typeof value === "string" ? markdownMeaning(value) : value,
  );
}

const MEANINGS: Readonly<Record<string, (text: string) => string>> = {
  md: markdownMeaning,
  rules: starlarkMeaning,
  js: javaScriptMeaning,
  cjs: javaScriptMeaning,
  json: (text) => dataMeaning(JSON.parse(text)),
  toml: (text) => dataMeaning(parseToml(text)),
  yaml: (text) => dataMeaning(parseYaml(text, { logLevel: "error", uniqueKeys: false })),
};

/** The extension of `path` gives the language. */
export function meansTheSame(path: string, present: string, wanted: string): boolean {
  if (present === wanted) return true;
  const meaningOf = MEANINGS[path.slice(path.lastIndexOf(".") + 1)];
  if (!meaningOf || letters(present) !== letters(wanted)) return false;
  try {
    return meaningOf(present) === meaningOf(wanted);
  } catch {
    return false;
  }
}
