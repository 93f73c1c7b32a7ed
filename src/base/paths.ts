// Paths as text, with `/` for the separator. A Windows drive is a first segment: `/C:/work`.

export function segmentsOf(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "" && segment !== ".");
}

export function isOnDrive(path: string): boolean {
  return path[2] === ":" && /^\/[A-Za-z]:(?:\/|$)/.test(path);
}

/** Git Bash's `/c/work` and Cygwin's `/cygdrive/c/work` as `/C:/work`. Any other path is left as it is. */
export function withDrive(path: string): string {
  return path.replace(/^\/(?:cygdrive\/)?([A-Za-z]):?(?=\/|$)/, (_, letter: string) => `/${letter.toUpperCase()}:`);
}

function joinedOnWindows(from: string, path: string): string {
  // Windows also writes `C:\work` as `\\?\C:\work`.
  const slashed = path.replaceAll("\\", "/").replace(/^\/\/[?.]\/(?=[A-Za-z]:)/, "");
  const rooted = slashed[1] === ":" ? slashed.replace(/^[A-Za-z]:\//, "/$&") : slashed;
  const typed = isOnDrive(rooted) || isOnDrive(from) ? withDrive(rooted) : rooted;
  // A path that starts with a backslash is on the present drive.
  const base = !typed.startsWith("/") ? from : /^\\[^\\]/.test(path) && isOnDrive(from) ? from.slice(0, 3) : "";
  return `${base}/${typed}`;
}

/** The absolute, normal form of `path` as seen from the absolute folder `from`. */
export function resolvePath(from: string, path: string): string {
  const mayBeWindows = path.includes("\\") || path.includes(":") || isOnDrive(from);
  const whole = mayBeWindows ? joinedOnWindows(from, path) : path.startsWith("/") ? path : joinPath(from || "/", path);
  // Most paths are in normal form already, and the hook resolves dozens.
  if (whole.startsWith("/") && !whole.includes("/.") && !whole.includes("//") && !whole.endsWith("/")) return whole;
  const resolved: string[] = [];
  for (const segment of segmentsOf(whole)) {
    if (segment === "..") resolved.pop();
    else resolved.push(segment);
  }
  return `/${resolved.join("/")}`;
}

/** `path` relative to `folder`: empty if they are the same, and undefined if `path` lies outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  if (path === folder) return "";
  const prefix = folder === "" || folder.endsWith("/") ? folder : `${folder}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

/** `relative` must be in normal form, and may be empty. */
export function joinPath(folder: string, relative: string): string {
  if (relative === "" || folder === "") return folder + relative;
  return folder.endsWith("/") ? folder + relative : `${folder}/${relative}`;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Empty for a relative path of one segment. */
export function folderName(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The paths, and every folder that holds one of them. */
export function withFolders(paths: Iterable<string>): Set<string> {
  const all = new Set<string>();
  for (const file of paths) for (let each = file; each !== "" && !all.has(each); each = folderName(each)) all.add(each);
  return all;
}
