import { type ProjectFiles, readableFile } from "../../base/project-files.ts";
import { hooksDisabled, ignoredSettings } from "../../diagnostics/catalogue/hosts.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { firstComment, settingIn, spanOf } from "./settings-file.ts";

/** Reports a comment in a file that its host reads as strict JSON. */
export function commentsIn(files: ProjectFiles, path: string, host: string): Diagnostic[] {
  const comment = firstComment(readableFile(files, path)?.text ?? "");
  return comment ? [ignoredSettings({ host, cause: "this comment" }, spanOf(path, comment))] : [];
}

/**
 * Warns if the setting at `keys` is `off`, or is a list that holds `off`. The first of `paths` that has the setting
 * decides.
 */
export function switchedOff(
  files: ProjectFiles,
  paths: readonly string[],
  keys: readonly string[],
  off: boolean | string,
): Diagnostic[] {
  for (const path of paths) {
    const node = settingIn(files, path, keys);
    if (!node) continue;
    const found = (node.children ?? [node]).find(({ value }) => value === off);
    return found ? [hooksDisabled({ setting: keys.join(".") }, spanOf(path, found))] : [];
  }
  return [];
}
