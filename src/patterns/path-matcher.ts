import type { Glob } from "../ir/patterns.ts";
import { matchesProjectPath } from "./glob.ts";

/** For a test of every file of a repository, so it turns most away by a quick search for the text between the wildcards. */
export function pathMatcher(globs: readonly Glob[]): (path: string) => boolean {
  const literals = globs
    .flatMap(({ paths }) => paths)
    .map(({ segments }) => segments.flatMap((segment) => segment.match(/[^*?]+/g) ?? []));
  return (path) => {
    const normal = path.normalize("NFC");
    return (
      literals.some((pieces) => pieces.every((piece) => normal.includes(piece))) && matchesProjectPath(globs, path)
    );
  };
}
