// The files that a call runs as scripts: their text at that point of the call, and which of their lines are new.
import { memoised, once } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import { baseName, pathWithin } from "../../base/paths.ts";
import type { LineStatus } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { System } from "../../ir/system.ts";
import type { MeteredSystem } from "../metered-system.ts";
import type { FileLine } from "./tasks/task.ts";
import { packageScriptTexts } from "./tasks/tasks.lazy.ts";

const DEPENDENCY = /(?:^|\/)(?:node_modules|site-packages|\.?venv)\/|(?:^|\/)bin\/activate$/;
/** Outside the project, programs are installed in the system's folders and in hidden ones, such as `~/.cargo`. */
const INSTALLED = /^\/(?:usr|s?bin|opt|etc|nix|snap|Applications|Library|System|\w:\/(?:Program Files|Windows))\b|\/\./;

function linesOf(file: string, text: string): string[] {
  return (baseName(file) === "package.json" ? packageScriptTexts(text) : text.split("\n")).map((line) => line.trim());
}

/** A line is new when `text` has it more often than `original`. */
function addedLines(file: string, text: string, original: string): Set<string> {
  const counts = new Map<string, number>();
  for (const line of linesOf(file, text)) counts.set(line, (counts.get(line) ?? 0) + 1);
  for (const line of linesOf(file, original)) counts.set(line, (counts.get(line) ?? 0) - 1);
  return new Set([...counts].flatMap(([line, count]) => (count > 0 && line !== "" ? line : [])));
}

export class ScriptFiles {
  private readonly realRoot = once(() => this.system.resolveLinks(this.system.root));

  constructor(
    private readonly system: System,
    private readonly metered: MeteredSystem,
    private readonly mayRead: (file: string) => boolean,
  ) {}

  private isInstalled(file: string): boolean {
    const inProject = pathWithin(this.system.root, file) ?? pathWithin(this.realRoot(), file);
    return DEPENDENCY.test(inProject ?? file) || (inProject === undefined && INSTALLED.test(file));
  }

  private readonly diskText = memoised((file: string): string | undefined => {
    const text = this.isInstalled(file) ? undefined : this.system.readText(file, LIMITS.scriptBytes);
    return text !== undefined && !this.isInstalled(this.system.resolveLinks(file)) && this.mayRead(file)
      ? text
      : undefined;
  });

  /** Undefined for a file that git ignores. */
  private readonly addedOnDisk = memoised((file: string): ReadonlySet<string> | undefined => {
    const original = this.system.originalText(this.system.resolveLinks(file));
    return original === undefined ? undefined : addedLines(file, this.diskText(file) ?? "", original);
  });

  /** What the call has written into a file so far, and whether that follows the text on the disk. */
  writtenText(file: string): { readonly text: string; readonly appends: boolean } | undefined {
    const writes = this.metered.writesTo(file);
    const start = writes.findLastIndex(({ appends }) => !appends);
    const texts = writes.slice(Math.max(start, 0)).map(({ text }) => text);
    return texts.length > 0 ? { text: texts.join("\n"), appends: start < 0 } : undefined;
  }

  /** Undefined for a file that is absent, installed, or protected from reading. `UNKNOWN` for one that is too large. */
  read(file: string): string | undefined {
    const written = this.writtenText(file);
    if (!written) return this.diskText(file);
    const before = written.appends ? (this.diskText(file) ?? "") : "";
    const separator = before === "" || before.endsWith("\n") ? "" : "\n";
    return (before === UNKNOWN ? "" : before + separator) + written.text.replace(/^\0$/, "");
  }

  /** Returns a test of lines. Git is asked only when the test is called. */
  statusOfLines(files: Iterable<string>): (lines: readonly FileLine[]) => LineStatus {
    // A later command may write the file again, so its text is taken now.
    const written = new Map(Array.from(files, (file) => [file, this.writtenText(file)?.text]));
    const writtenLines = memoised((file: string) => addedLines(file, written.get(file) ?? "", ""));
    return (lines) => {
      if (lines.some(({ file, text }) => writtenLines(file).has(text.trim()))) return "new";
      if (lines.some(({ file, text }) => this.addedOnDisk(file)?.has(text.trim()))) return "new";
      return lines.slice(0, 1).some(({ file }) => !this.addedOnDisk(file)) ? "ignored" : "existing";
    };
  }
}
