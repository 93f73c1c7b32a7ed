// The frontmatter of a host's rule file may limit it to some files. That narrows the rules extracted from it.
import { listOf, unique } from "../base/collections.ts";
import { segmentsOf } from "../base/paths.ts";
import type { RuleSpec } from "../ir/rule-spec.ts";
import { frontmatterOf } from "./outline/markdown.ts";

const EVERYTHING = /^\*\*(?:\/\*)?$|^\*$/;

/** The file's globs, or none if it applies everywhere. Read as text, since Cursor's `globs: *.ts` is not YAML. */
export function scopeOf(text: string): string[] {
  const frontmatter = frontmatterOf(text);
  if (/^alwaysApply: *true/m.test(frontmatter)) return [];
  const [, field = ""] = /^(?:paths|globs|applyTo):(.*(?:\n[ \t-].*)*)/m.exec(frontmatter.slice(0, -3)) ?? [];
  const listed = field.replace(/ #.*/g, "").replace(/\n *- /g, ",");
  const globs = listed.match(/(?:\{[^{}]*\}|[^\s,"'[\]])+/g)?.filter((glob) => !glob.startsWith("!")) ?? [];
  return globs.some((glob) => EVERYTHING.test(glob)) ? [] : globs;
}

/**
 * The part of `glob` that lies in `scope`. An anchored path is not moved into the scope's folder, and a file name is
 * not limited to the scope's extension, since either would then match nothing.
 */
function narrowed(glob: string, scope: string): string {
  if (glob === "**") return scope;
  const segments = segmentsOf(scope);
  const last = segments.at(-1) ?? "";
  const namesFiles = !scope.endsWith("/") && last.includes(".");
  const folder = (namesFiles ? segments.slice(0, -1) : segments).join("/").replace(/(?:(?:^|\/)\*+)+$/, "");
  const isAnchored = glob.slice(0, -1).includes("/") && !glob.startsWith("**/");
  const placed = isAnchored || folder === "" ? glob : `${folder}/**/${glob.replace(/^\*\*\//, "")}`;
  const isInside = !isAnchored || folder === "" || glob.replace(/^\//, "").startsWith(`${folder}/`);
  const [, inner] = /^(.*)\/(?:\*\*)?$/.exec(placed) ?? [];
  if (inner === undefined || !namesFiles || !isInside) return placed;
  return `${isAnchored || inner.includes("/") ? "" : "**/"}${inner}/**/${last}`;
}

/** Whether `glob` is a whole language, and `scope` some of its files: `*.{ts,tsx}` and `*.test.ts`. */
function isLanguageOf(glob: string, scope: string): boolean {
  const extensionsOf = (text: string): string[] => /\.\{?([\w,]+)\}?$/.exec(text)?.[1]?.split(",") ?? [];
  const [language, some] = [extensionsOf(glob), extensionsOf(scope)];
  return glob.startsWith("*.") && some.length > 0 && some.every((extension) => language.includes(extension));
}

export function withinScope<Spec extends Pick<RuleSpec, "paths" | "when_changed" | "in">>(
  spec: Spec,
  scope: readonly string[],
): Spec {
  if (scope.length === 0) return spec;
  const within = (globs: Spec["paths"]): string[] =>
    unique(listOf(globs).flatMap((glob) => scope.map((each) => narrowed(glob, each))));
  return {
    ...spec,
    ...(spec.paths && { paths: within(spec.paths) }),
    ...(spec.in && {
      in: unique(
        listOf(spec.in).flatMap((glob) =>
          scope.map((each) => (isLanguageOf(glob, each) ? each : narrowed(glob, each))),
        ),
      ),
    }),
    ...(spec.when_changed && { when_changed: within(spec.when_changed) }),
  };
}
