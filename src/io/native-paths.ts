import { resolvePath } from "../base/paths.ts";

/** An absolute path of this system, as the engine writes it. */
export function portablePath(native: string): string {
  return resolvePath("/", native);
}

export function nativePath(portable: string): string {
  return process.platform === "win32" ? portable.replace(/^\/([A-Za-z]:)\/?/, "$1/") : portable;
}

/** Undefined where the file system refuses: the command under judgement would be refused there too. */
export function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
