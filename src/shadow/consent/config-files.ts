// Finds and reads the user's and the projects' config.yaml.
import fs from "node:fs";
import path from "node:path";
import { parseDocument } from "yaml";
import { isRecord } from "../../base/collections.ts";
import { messageOf, UserError } from "../../base/errors.ts";
import { positionsIn, sourceFile } from "../../base/source.ts";
import { errorCode } from "../../io/files.ts";
import { agentkitHome, ancestorsOf, homeFolder } from "../../io/locations.ts";
import { readText } from "../../io/read-text.ts";
import { OUR_FOLDER } from "../../ir/files.ts";
import { type Preferences, type PreferenceScope, problemsIn, SECTION } from "./preferences.ts";

export type Config = Readonly<Record<string, unknown>>;

export function parseConfig(saved: string, file: string): Config {
  const invalid = (place: string, problem: string): UserError =>
    new UserError("invalid_config", `${place}: ${problem}`);
  const { text } = sourceFile(file, saved);
  // A pretty error would quote the file, which may hold another tool's secrets.
  const document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) {
    const problem = error.code === "MULTIPLE_DOCS" ? "there is more than one document" : error.message;
    throw invalid(`${file}:${positionsIn(text)(error.pos[0]).line}`, `invalid YAML: ${problem}`);
  }
  let config: unknown;
  try {
    config = document.toJS() ?? {};
  } catch (cause) {
    throw invalid(file, `invalid YAML: ${messageOf(cause)}`);
  }
  if (!isRecord(config)) throw invalid(file, "the file must be a map of sections");
  return config;
}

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
