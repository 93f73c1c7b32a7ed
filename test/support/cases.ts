import fs from "node:fs";

export const linesOf = (name) =>
  fs
    .readFileSync(new URL(`../unit/shell/cases/${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n");

/** A line is `# kind`, or an outcome and a script, or `|` and a further line of that script. */
export function casesIn(name) {
  const cases: { class: string; shell: string; expect: string[] }[] = [];
  let kind = "";
  for (const line of linesOf(name)) {
    const [, first, rest] = /^(\S+) +(.*)/.exec(line) ?? [];
    if (first === "#") kind = rest;
    else if (first === "|") cases.at(-1)!.shell += `\n${rest}`;
    else if (first) cases.push({ class: kind, shell: rest, expect: [first === "ask" ? "require_approval" : first] });
  }
  return cases;
}
