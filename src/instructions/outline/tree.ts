const BRANCH = /^[│|\s]*[├└][─-]+ */;

/**
 * Makes a function that is given the lines of a fence in order, and spells out the path of each entry of a drawn tree.
 * The first line of a tree is as often the project's name as a folder, so paths start anywhere.
 */
export function treeReader(): (line: string) => string {
  let folders: { readonly column: number; readonly name: string }[] = [];
  return (line) => {
    const column = BRANCH.exec(line)?.[0].length;
    if (column === undefined) return line;
    const entry = line.slice(column);
    folders = folders.filter((folder) => folder.column < column);
    const path = folders.map(({ name }) => `${name}/`).join("");
    folders.push({ column, name: (entry.split(/\s/, 1)[0] ?? "").replace(/\/$/, "") });
    return `**/${path}${entry}`;
  };
}
