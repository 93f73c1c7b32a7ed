// Finds the files that an instruction file imports with `@path`, as Claude Code and Gemini CLI do.
import { linesOfProse } from "../base/text.ts";
import { folderName, pathWithin, resolvePath } from "../base/paths.ts";
import type { SourceFile } from "../base/source.ts";

/** Matches an import. Code spans and comments are matched too, so that they are skipped. */
const IMPORT = /(`+)[^`]*\1|<!--.{0,2000}?-->|(?<![^\s(*_])@((?:[^\s`()\\]|\\ )+)/g;

/** Files that can hold instructions, as opposed to code and data. */
const PROSE = /(?:^|\/)\.?[^./]+$|\.(?:md|mdc|mdx|markdown|txt|rst)$/i;

/** The paths in the project that a file names as imports, whether or not they exist. */
export function importsOf({ path, text }: SourceFile): string[] {
  if (!text.includes("@")) return [];
  const written = linesOfProse(text).flatMap((line) =>
    Array.from(line.text.matchAll(IMPORT), (match) => match[2] ?? []).flat(),
  );
  return written.flatMap((typed) => {
    const target = typed.replace(/#.*|[.,;:!?*]+$/g, "").replaceAll("\\ ", " ");
    const inProject = /^[~/]/.test(target)
      ? undefined
      : pathWithin("/project", resolvePath(`/project/${folderName(path)}`, target));
    return inProject && PROSE.test(inProject) ? inProject : [];
  });
}
