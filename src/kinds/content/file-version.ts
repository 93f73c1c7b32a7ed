import { groupBy, memoised, once, partitionPoint } from "../../base/collections.ts";
import { folderName, resolvePath } from "../../base/paths.ts";
import type { TextPattern } from "../../ir/patterns.ts";
import type { Language } from "../../languages/languages.ts";
import { CODE, COMMENT, lexRegions } from "../../languages/lexer.ts";
import { findsRegex } from "../../patterns/regex.lazy.ts";
import { findsWord, lastWordOf, mayMatch } from "../../patterns/words.ts";
import type { ContentRule } from "./rule.ts";

/** One version of a file. It is lexed when a pattern first needs its comments, strings or imports. */
export class FileVersion {
  readonly lines: readonly string[];
  readonly indexesByLine = once(() => groupBy(this.lines.keys(), (index) => this.lines[index]?.trim()));
  private readonly regions = once(() =>
    this.language ? lexRegions(this.text, this.language.start) : new Uint8Array(),
  );
  private readonly starts = once(() => {
    let offset = 0;
    return this.lines.map(({ length }) => (offset += length + 1) - length - 1);
  });
  private readonly imports = once(() => {
    const found = this.language?.imports?.find(this.lines.map((_, index) => this.masked(index, false)).join("\n"));
    return (found ?? []).filter(({ start }) => this.regions()[start] === CODE);
  });
  /** The lines that import a module or one below it. In a statement of several lines, the line that names it counts. */
  private readonly importLines = memoised((name: string) => {
    const word = lastWordOf(name);
    const found = this.imports().filter(({ module }) => this.isWithin(name, module));
    const offsets = found.map(({ start, end }) => {
      const at = this.text.slice(start, end).lastIndexOf(word);
      return at < 0 ? -1 : start + at;
    });
    return new Set(offsets.filter((offset) => offset >= 0).map((offset) => this.lineAt(offset)));
  });

  constructor(
    private readonly path: string,
    private readonly text: string,
    private readonly language: Language | undefined,
  ) {
    this.lines = text.split("\n");
  }

  /** The first of a rule's patterns that a line matches. */
  patternAt(index: number, { forbids, where }: ContentRule): TextPattern | undefined {
    const lowerCased = this.lines[index]?.toLowerCase() ?? "";
    return forbids.find((pattern) => mayMatch(pattern, lowerCased) && this.matches(index, pattern, where));
  }

  /** In `code`, a match must start outside a string. It may run into one, as `require("x")` does. */
  private matches(index: number, { kind, text }: TextPattern, given: ContentRule["where"]): boolean {
    if (kind === "import") return this.importLines(text).has(index);
    const where = this.language ? given : "anywhere";
    const line = where === "anywhere" ? (this.lines[index] ?? "") : this.masked(index, where === "comments").trimEnd();
    const accepts = (start: number, end = start + text.length): boolean => {
      if (where === "anywhere") return true;
      const first = start + Math.max(0, line.slice(start, end).search(/\S/));
      return this.regions()[(this.starts()[index] ?? 0) + first] === (where === "code" ? CODE : COMMENT);
    };
    return kind === "text" ? findsWord(text, line, accepts) : findsRegex(text, line, accepts);
  }

  /** A line with spaces in place of its comments or, with `keepsComments`, in place of all the rest. */
  private masked(index: number, keepsComments: boolean): string {
    const [line = "", start = 0] = [this.lines[index], this.starts()[index]];
    const regions = this.regions().subarray(start, start + line.length);
    if (!keepsComments && !regions.includes(COMMENT)) return line;
    return line.replace(/\S/g, (character, at: number) =>
      (regions[at] === COMMENT) === keepsComments ? character : " ",
    );
  }

  private lineAt(offset: number): number {
    return Math.max(0, partitionPoint(this.starts(), (start) => start <= offset) - 1);
  }

  /**
   * Whether `module` is `name` or lies below it, whatever its version or a prefix such as `node:`. A relative import
   * also goes by its path in the project, so `packages/core` covers `../core/db`.
   */
  private isWithin(name: string, module: string): boolean {
    const separator = this.language?.imports?.separator ?? "/";
    const normal = (text: string): string =>
      separator === "::" ? text.replaceAll("-", "_") : text.replace(/^(?:node|npm|jsr):|(?<=\w)@[\d^~][^/]*/g, "");
    const isPath = name.includes("/") && /^\.\.?\//.test(module);
    const forms = isPath ? [module, resolvePath(`/${folderName(this.path)}`, module).slice(1)] : [module];
    return forms.some((form) => (normal(form) + separator).startsWith(normal(name) + separator));
  }
}
