import { folderName, joinPath } from "../../../base/paths.ts";

/** A line of a file, by its text. In a package.json, each script counts as one line. */
export interface FileLine {
  readonly file: string;
  readonly text: string;
}

export interface TaskLine {
  /** The line as the shell gets it. */
  readonly text: string;
  readonly number: number;
  /** The lines that `text` was made from: its own, and those that define the variables in it. */
  readonly sources: readonly FileLine[];
}

/** The text that a task runner gives to one shell. */
export interface Task {
  readonly file: string;
  readonly cwd: string;
  readonly lines: readonly TaskLine[];
}

export interface TaskFiles {
  read(file: string): string | undefined;
  namesIn(folder: string): readonly string[] | undefined;
  /** Charges steps, and throws once the limit is exceeded. */
  readonly spend: (steps: number) => void;
}

/** The first file with one of the names, in `start` or in a folder above it. */
export function findUpward(start: string, names: readonly string[], files: TaskFiles): string | undefined {
  for (let folder = start; folder !== ""; folder = folderName(folder)) {
    const found = names.map((name) => joinPath(folder, name)).find((file) => files.read(file) !== undefined);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The lines of a file, each joined with the next if it ends in a backslash. */
export function logicalLines(file: string, text: string): (TaskLine & FileLine)[] {
  const lines: (TaskLine & FileLine)[] = [];
  let sources: FileLine[] = [];
  for (const [at, line] of `${text}\n`.split(/\r?\n/).entries()) {
    sources.push({ file, text: line });
    if (line.endsWith("\\")) continue;
    const joined = sources.map((each) => each.text.replace(/\\$/, " ")).join("");
    lines.push({ file, text: joined, number: at + 2 - sources.length, sources });
    sources = [];
  }
  return lines;
}

/** Whether a shell would run a file that starts with this text: it names a shell, or is plain text that names nothing. */
export function isShellScript(text: string): boolean {
  const start = text.slice(0, 200);
  if (start.startsWith("#!")) return /^#!.*\b(?:ba|z|da|k|a|mk)?sh(?:\s|$)/.test(start);
  return !/(?![\t\r\n])[\p{Cc}\ufffd]/u.test(start);
}
