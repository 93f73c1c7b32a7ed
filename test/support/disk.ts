import { EMPTY_SYSTEM } from "../../src/ir/system.ts";

/** A mock system that holds these files, each relative to the project or absolute, and the folders above them. Each is tracked, and holds `KEY=1`. */
export function diskWith(files, more = {}) {
  const paths = new Set<string>();
  for (const file of files) {
    const segments = (file.startsWith("/") ? file : `${EMPTY_SYSTEM.root}/${file}`).split("/");
    for (let length = 2; length <= segments.length; length += 1) paths.add(segments.slice(0, length).join("/"));
  }
  const prefixOf = (folder) => folder.replace(/\/?$/, "/");
  const pathsBelow = (folder) => [...paths].filter((path) => path.startsWith(prefixOf(folder)));
  const namesIn = (folder) => {
    const below = pathsBelow(folder).map((path) => path.slice(prefixOf(folder).length));
    return below.length > 0 ? below.filter((name) => !name.includes("/")) : undefined;
  };
  const entriesIn = (folder) =>
    namesIn(folder)?.map((name) => ({
      name,
      isDirectory: () => namesIn(prefixOf(folder) + name) !== undefined,
      isSymbolicLink: () => false,
    }));
  const gitStatus = (folder) => ({ ...EMPTY_SYSTEM.gitStatus(folder), isTracked: (path) => paths.has(path) });
  const readText = (path) => (paths.has(path) && !namesIn(path) ? "KEY=1\n" : undefined);
  return { ...EMPTY_SYSTEM, pathsBelow, namesIn, readText, entriesIn, gitStatus, ...more };
}
