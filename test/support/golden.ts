import fs from "node:fs";
import path from "node:path";

export const GOLDEN = path.resolve(import.meta.dirname, "../../golden");
export const CASES = fs.readdirSync(GOLDEN).filter((name) => fs.existsSync(path.join(GOLDEN, name, "input")));

/** The text of each file below a folder, by its path. */
export function textsIn(folder) {
  const paths = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [];
  const files = paths.filter((file) => !file.startsWith(".git/") && fs.lstatSync(path.join(folder, file)).isFile());
  return Object.fromEntries(files.map((file) => [file, fs.readFileSync(path.join(folder, file), "utf8")]));
}

/** The words of a line as a person would type it, with single or double quotes. */
export function wordsOf(line) {
  return (line.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []).map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"));
}
