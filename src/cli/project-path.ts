import path from "node:path";
import { badArguments } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import type { Call } from "./command.ts";

/** A typed path, as the project knows it. */
export function projectPath({ root, cwd }: Pick<Call, "root" | "cwd">, typed: string): string {
  const relative = path.relative(root, path.resolve(cwd, typed));
  const segments = relative.split(path.sep);
  if (segments[0] === ".." || path.isAbsolute(relative)) throw badArguments(`${quoted(typed)} is outside the project`);
  return segments.join("/");
}
