import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../base/errors.ts";
import { errorCode } from "../../io/files.ts";
import { agentkitHome, ancestorsOf, homeFolder } from "../../io/locations.ts";
import { OUR_FOLDER } from "../../ir/files.ts";
import { readText } from "../../io/read-text.ts";
import { parseConfig } from "./config-text.ts";
import { type Preferences, problemsIn, type PreferenceScope, SECTION } from "./preferences.ts";

const CONFIG = "config.yaml";
const CONFIG_BYTES = 256 * 1024;

const configIn = (folder: string): string => path.join(folder, OUR_FOLDER, CONFIG);

export function userFile(): string {
  return path.join(agentkitHome(), CONFIG);
}

/** Follows links as far as the path exists. */
function realPath(file: string): string {
  if (fs.existsSync(file)) return fs.realpathSync.native(file);
  const folder = path.dirname(file);
  return folder === file ? file : path.join(realPath(folder), path.basename(file));
}

/** Whether `file` is the user's config. `~/.agentkit/config.yaml` counts even if `$AGENTKIT_HOME` is elsewhere. */
function isUserFile(file: string): boolean {
  return [userFile(), configIn(homeFolder())].map(realPath).includes(realPath(file));
}

/** Throws if the folder cannot be searched, because it may hold a restriction. */
function isPresent(file: string): boolean {
  try {
    return fs.statSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") return false;
    throw error;
  }
}

/** The project files that restrict in `cwd`: every one on the way up, the nearest first. */
export function projectFiles(cwd: string): string[] {
  return ancestorsOf(realPath(cwd))
    .map(configIn)
    .filter((file) => isPresent(file) && !isUserFile(file));
}

/** The file that `--scope project` edits: the nearest one, or else a new one in the project. */
export function projectFile(cwd: string, root: string): string {
  const file = projectFiles(cwd)[0] ?? [root, cwd].map(configIn).find((each) => !isUserFile(each));
  if (file) return file;
  throw new UserError(
    "no_project",
    `${configIn(cwd)} is the user's config; run this in a project, or name one with --dir`,
  );
}

/** Empty where there is no file. */
export async function readConfigText(file: string): Promise<string> {
  return (await readText(file, CONFIG_BYTES)) ?? "";
}

export async function readPreferences(file: string, scope: PreferenceScope): Promise<Preferences> {
  const config = parseConfig(await readConfigText(file), file);
  const [problem] = problemsIn(config, scope);
  if (problem) throw new UserError("invalid_config", `${file}: ${problem}`);
  return config[SECTION] ?? {};
}
