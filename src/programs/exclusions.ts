// The patterns by which programs choose among the files of a folder, as in `tar --exclude` and `rg --glob`.
import { unique } from "../base/collections.ts";
import { baseName } from "../base/paths.ts";
import { joined, quoted } from "../base/text.ts";
import { nameMatcher } from "./name-pattern.ts";

export interface ExclusionDialect {
  /** Whether a pattern has to match from the start of the path. Otherwise it may start at any name in it. */
  anchors(pattern: string): boolean;
  readonly starCrossesFolders?: boolean;
  readonly hasBraces?: boolean;
  /** A pattern that matches a folder says nothing of the files in it. */
  readonly matchesFilesOnly?: boolean;
}

export const GITIGNORE: ExclusionDialect = { anchors: (pattern) => /^(?!\*\*\/).*\/./.test(pattern) };
export const RIPGREP_GLOBS: ExclusionDialect = { ...GITIGNORE, hasBraces: true };
export const PATHSPECS: ExclusionDialect = { anchors: () => true, starCrossesFolders: true };
export const RSYNC_PATTERNS: ExclusionDialect = { anchors: (pattern) => pattern.startsWith("/") };
export const TAR_PATTERNS: ExclusionDialect = { anchors: () => false, starCrossesFolders: true };
/** Of `zip -x` and `aws s3 --exclude`. */
export const WHOLE_PATHS: ExclusionDialect = { ...PATHSPECS, matchesFilesOnly: true };

const MAX_ALTERNATIVES = 1024;

/** A `**` between two slashes may stand for no folder. Braces past the limit stay as they are. */
function alternativesOf(pattern: string, { hasBraces }: ExclusionDialect): string[] {
  const alternatives = unique([pattern, pattern.replaceAll("/**/", "/")]);
  for (let at = 0; hasBraces && at < alternatives.length && alternatives.length < MAX_ALTERNATIVES; at += 1) {
    const [, head = "", group, tail = ""] = /^([^{]*)\{([^{}]*)\}(.*)$/s.exec(alternatives[at] ?? "") ?? [];
    for (const choice of group?.split(",") ?? []) alternatives.push(head + choice + tail);
  }
  return alternatives;
}

function alternativeMatcher(pattern: string, dialect: ExclusionDialect): (names: readonly string[]) => boolean {
  const isAnchored = dialect.anchors(pattern);
  const bare = pattern.replace(/^(?:\*\*)?\/|\/$/g, "");
  const matches = nameMatcher(bare);
  const length = dialect.starCrossesFolders || bare.includes("**") ? undefined : bare.split("/").length;
  return (names) => {
    const last = pattern.endsWith("/") ? names.length - 1 : names.length;
    for (let end = dialect.matchesFilesOnly ? names.length : 1; end <= last; end += 1) {
      for (let start = 0; start < (isAnchored ? 1 : end); start += 1) {
        if ((length ?? end - start) === end - start && matches(names.slice(start, end).join("/"))) return true;
      }
    }
    return false;
  };
}

/** Tests whether the pattern matches a file, or a folder on the way to it. */
export function pathMatcher(pattern: string, dialect: ExclusionDialect): (path: string) => boolean {
  const matchers = alternativesOf(pattern, dialect).map((each) => alternativeMatcher(each, dialect));
  return (path) => matchers.some((matches) => matches(path.split("/").filter(Boolean)));
}

/** Returns a test that is true for a path which none of the patterns matches. */
export function exclusionFilter(patterns: readonly string[], dialect: ExclusionDialect): (path: string) => boolean {
  const matchers = patterns.map((pattern) => pathMatcher(pattern, dialect));
  return (path) => !matchers.some((matches) => matches(path));
}

/** Returns a function that advises adding `option`, followed by the file's name, for each file. */
export function adviceToAdd(option: string, where = ""): (files: readonly string[]) => string {
  const quote = (word: string): string => (/^[\w.=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return (files) => {
    const options = unique(files.map((file) => quote(option + baseName(file))));
    return `To leave out ${joined(files.map(quoted))}, add ${quoted(options.join(" "))}${where}.`;
  };
}
