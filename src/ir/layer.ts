// A layer's name is `builtin`, `project`, `team`, `personal`, `org`, `folder/…`, `skill/…`, `pack/…` or `preset/…`.

export const PROJECT = "project";
export const BUILTIN = "builtin";
export const TEAM = "team";
export const PERSONAL = "personal";
export const ORG = "org";
/** The file that `AGENTKIT_ORG_POLICY` names, on a machine that has an installed `org` policy too. */
export const SECOND_ORG = "org/env";

const FOLDER = "folder/";
const PRESET = "preset/";

/** The settings that stand for a rule. Each has a layer of its own, so that it conflicts with nothing. */
export const SHORTHANDS = ["disabled_tools", "blocked_commands", "ask_permission"] as const;

const SHORTHAND_SUFFIX = new RegExp(`:(?:${SHORTHANDS.join("|")})$`);

export function isShorthandLayer(layer: string): boolean {
  return SHORTHAND_SUFFIX.test(layer);
}

export function isOrgLayer(layer: string): boolean {
  return /^org(?:$|[/:])/.test(layer);
}

/** Whether the layer comes from this machine or this program, and so is never written into a project. */
export function isLocalLayer(layer: string): boolean {
  return layer === BUILTIN || /^(?:personal|org)(?:$|[/:])/.test(layer);
}

export function isPackLayer(layer: string): boolean {
  return layer.startsWith("pack/");
}

export function presetLayer(name: string): string {
  return PRESET + name;
}

export function isPresetLayer(layer: string): boolean {
  return layer.startsWith(PRESET);
}

export function folderLayer(folder: string): string {
  return folder === "" ? PROJECT : FOLDER + folder;
}

/** The folder that a layer governs, relative to the project. Empty where it governs all of it. */
export function folderOf(layer: string): string {
  return layer.startsWith(FOLDER) ? layer.slice(FOLDER.length).replace(SHORTHAND_SUFFIX, "") : "";
}

export function qualifiedId(layer: string, id: string): string {
  return layer === PROJECT ? id : `${layer}:${id}`;
}

/** The id as its author wrote it. */
export function localId(id: string): string {
  return id.slice(id.lastIndexOf(":") + 1);
}

export function layerOfId(id: string): string {
  return id.includes(":") ? id.slice(0, id.lastIndexOf(":")) : PROJECT;
}
