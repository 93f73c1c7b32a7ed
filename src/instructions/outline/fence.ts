import type { SourceFile } from "../../base/source.ts";
import { type Line, linesOf, oneLine, quoted } from "../../base/text.ts";
import type { Node } from "./markdown.ts";
import { type Statement, statement } from "./statement.ts";

const SHELLS = /^(|sh|bash|zsh|fish|shell|shell-session|console|terminal|powershell|pwsh|cmd|text|txt)$/i;

/** The lines of a block of code, with those that end in a backslash joined to the next. */
function logicalLines(block: Node, source: string): Line[] {
  const lines: Line[] = [];
  for (const { from, to } of block.getChildren("CodeText")) {
    for (const { text, start, end } of linesOf(source.slice(from, to))) {
      const continued = lines.length > 0 && source[(lines.at(-1)?.end ?? 0) - 1] === "\\" ? lines.pop() : undefined;
      const own = text.replace(/\\$/, " ");
      lines.push({ text: (continued?.text ?? "") + own, start: continued?.start ?? from + start, end: from + end });
    }
  }
  return lines.filter(({ text }) => text.trim() !== "");
}

function codeAndComment(line: string): [code: string, comment: string] {
  const text = oneLine(line).replace(/^\$ /, "");
  const hash = [...text.matchAll(/"[^"]*"|'[^']*'|(?<!\S)#+/g)].find(([match]) => match.startsWith("#"));
  return hash ? [text.slice(0, hash.index).trim(), text.slice(hash.index + hash[0].length).trim()] : [text, ""];
}

/** The statements of a shell fence. A comment line is a lead-in to the commands below it, up to an empty line. */
export function fenceStatements(block: Node, file: SourceFile, leads: readonly Statement[]): Statement[] {
  const info = block.getChild("CodeInfo");
  const [language = ""] = info ? file.text.slice(info.from, info.to).split(" ") : [];
  if (!SHELLS.test(language)) return [];

  const statements: Statement[] = [];
  const spelledOut = treeReader();
  let comments: Statement[] = [];
  for (const { text, start, end } of logicalLines(block, file.text)) {
    const [code, comment] = codeAndComment(spelledOut(text));
    const span = { file: file.path, start, end };
    const last = statements.at(-1);
    const followsGap = last && file.text.slice(last.span.end, start).split("\n").length > 2;
    if (followsGap || (code === "" && last?.layout === "line")) comments = [];
    if (code === "") {
      const own = statement("comment", comment, span, { earlier: comments, leads });
      comments = [own, ...own.earlier];
      statements.push(own);
    } else {
      const name = quoted(code.replaceAll("`", "'"));
      const around = { parts: [code, comment], leads: [...comments, ...leads] };
      statements.push(statement("line", comment ? `${name} # ${comment}` : name, span, around));
    }
  }
  return statements;
}

const BRANCH = /^[│|\s]*[├└][─-]+ */;

/**
 * Makes a function that takes the lines of a fence in order, and expands each entry of a drawn file tree to a path. The
 * tree's first line may be the project's name or a folder, so the paths are not anchored.
 */
function treeReader(): (line: string) => string {
  let folders: { readonly column: number; readonly name: string }[] = [];
  return (line) => {
    const column = BRANCH.exec(line)?.[0].length;
    if (column === undefined) return line;
    const entry = line.slice(column);
    folders = folders.filter((folder) => folder.column < column);
    const path = folders.map(({ name }) => `${name}/`).join("");
    folders.push({ column, name: (entry.split(/\s/, 1)[0] ?? "").replace(/\/$/, "") });
    return `**/${path}${entry}`;
  };
}
