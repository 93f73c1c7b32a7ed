import fs from "node:fs";
import path from "node:path";
import { badArguments } from "../../base/errors.ts";
import { quoted } from "../../base/text.ts";
import { relativePath } from "../../io/files.ts";

/** Where a pack comes from. */
export interface PackSource {
  /** As packs.lock records it: with no credential, and with a path given from the project. */
  readonly source: string;
  /** A URL for git, or an absolute path. */
  readonly location: string;
  readonly ref?: string;
}

const URL_START = /^(?:[a-z][a-z+]*:\/\/[^/]*|[\w.-]+@[\w.-]+:)/i;
const OWNER_AND_REPO = /^\w[\w.-]*\/[\w.-]+$/;

export function recordedSource(root: string, source: string): PackSource {
  if (URL_START.test(source)) return { source, location: source };
  return {
    source,
    location: OWNER_AND_REPO.test(source) ? `https://github.com/${source}` : path.resolve(root, source),
  };
}

function localSource(root: string, folder: string): PackSource {
  const relative = relativePath(root, folder);
  return { source: relative.startsWith("..") ? relative : `./${relative}`, location: folder };
}

/** Reads `SOURCE[@REF]` as it was typed in `cwd`. */
export function typedSource(root: string, cwd: string, typed: string): PackSource {
  const isUrl = URL_START.test(typed);
  if (!isUrl && fs.existsSync(path.resolve(cwd, typed))) return localSource(root, path.resolve(cwd, typed));

  const at = typed.lastIndexOf("@");
  const hasRef = at > (URL_START.exec(typed)?.[0].length ?? 0);
  const [name, ref] = hasRef ? [typed.slice(0, at), typed.slice(at + 1)] : [typed, undefined];
  if (ref === "") throw badArguments("a ref must follow the `@`");
  if (isUrl) return { source: name.replace(/^(https?:\/\/)[^/]*@/i, "$1"), location: name, ref };
  if (fs.existsSync(path.resolve(cwd, name))) return { ...localSource(root, path.resolve(cwd, name)), ref };
  if (OWNER_AND_REPO.test(name)) return { ...recordedSource(root, name), ref };
  throw badArguments(`${quoted(name)} is neither \`owner/repo\`, a git URL nor a folder`);
}
