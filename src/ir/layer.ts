// A layer is known by its name: `builtin`, `project`, `team`, `personal`, or `folder/…`, `skill/…`, `pack/…`.

export const PROJECT = "project";
export const BUILTIN = "builtin";
export const TEAM = "team";
export const PERSONAL = "personal";

const FOLDER = "folder/";

export function folderLayer(folder: string): string {
  return folder === "" ? PROJECT : FOLDER + folder;
}

/** The folder that a layer governs, relative to the project. Empty where it governs all of it. */
export function folderOf(layer: string): string {
  return layer.startsWith(FOLDER) ? layer.slice(FOLDER.length).replace(/:\w+$/, "") : "";
}

export function qualifiedId(layer: string, id: string): string {
  return layer === PROJECT ? id : `${layer}:${id}`;
}

/** The id as its author wrote it. */
export function localId(id: string): string {
  return id.slice(id.lastIndexOf(":") + 1);
}
