// Gemini CLI gives the hook a path as the model typed it, and corrects it only afterwards. This file makes the same
// corrections: see `resolveDefensiveToolPath`, `resolveToRealPath` and `correctPath` in its source.
import { unique } from "../../src/base/collections.ts";
import { baseName, folderName, resolvePath } from "../../src/base/paths.ts";
import type { FileOperation } from "../../src/host/events.ts";
import type { System } from "../../src/ir/system.ts";

function exists(system: System, path: string): boolean {
  return system.namesIn(folderName(path) || "/")?.includes(baseName(path)) === true;
}

/** Drops the `@` of a mention, unless a file or folder really starts with one, as `@types/` does. */
function withoutMention(typed: string, cwd: string, system: System): string {
  const [first = ""] = typed.split(/[\\/]/);
  const isMention = first.startsWith("@") && !exists(system, resolvePath(cwd, first === "@" ? typed : first));
  return isMention ? typed.replace(/^@[\\/]*/, "") : typed;
}

/** The path of a `file://` URL, with percent escapes decoded. */
export function decodedPath(typed: string): string {
  const path = typed.replace(/^file:\/\/(?:localhost)?(?=\/)/, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** If a relative path names no file, `replace` edits the file whose path ends in it. */
function filesEndingIn(suffix: string, cwd: string, system: System): string[] {
  if (/^(?:[\\/]|[A-Za-z]:)/.test(suffix) || exists(system, resolvePath(cwd, decodedPath(suffix)))) return [];
  const slashed = suffix.replaceAll("\\", "/");
  return system.pathsBelow(cwd).filter((file) => file.endsWith(slashed) && baseName(file) === baseName(slashed));
}

export function fileOperation(kind: FileOperation["kind"], path: string, matchesSuffix = false): FileOperation {
  const resolve = (cwd: string, system: System): string[] => {
    const cleaned = withoutMention(path.replaceAll("\0", ""), cwd, system);
    const found = matchesSuffix ? filesEndingIn(cleaned, cwd, system) : [];
    // Some tools decode a path twice.
    return found.length > 0 ? found : unique([decodedPath(cleaned), decodedPath(decodedPath(cleaned))]);
  };
  return { kind, path, resolve };
}
