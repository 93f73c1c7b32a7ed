import { joined, quoted } from "../../base/text.ts";
import { defineError, defineWarning } from "../diagnostic.ts";

export const notUtf8 = defineError<void>("not_utf8", {
  explanation:
    "Files are read as UTF-8, with or without a BOM and with any line ends. This one is in another encoding.",
  message: "this file is not UTF-8 text; it may be UTF-16 or a Windows code page, or hold a NUL",
  hint: "save it as UTF-8; Windows PowerShell writes UTF-16 unless it is given `-Encoding utf8`",
});

const PAST_LIMIT = {
  sourceBytes: "this file is over the limit of 10 MB",
  document: "the policy would make this file larger than the limit of 10 MB",
  rules: "there are more rules than the limit of 50,000",
  wideAlternatives: "the path patterns with over 32 alternatives have more than the limit of 5,000 between them",
  nesting: "this nests deeper than the limit of 100",
  values: "this YAML has more values or lines than the limit of 100,000, and 40 more for each rule",
  aliases: "the YAML aliases here expand past the limit of 1 MB",
};

export const limitExceeded = defineError<{ limit: keyof typeof PAST_LIMIT }>("limit_exceeded", {
  explanation:
    "The input is past a limit: 10 MB for a file, 50,000 rules, 100,000 YAML values or lines in a source and 40 more for each rule, nesting 100 deep, 5,000 alternatives among the path patterns that have over 32, or 1 MB for all that a file's YAML aliases stand for.",
  message: ({ limit }) => PAST_LIMIT[limit],
});

export const outsideProject = defineError<{ path: string }>("outside_project", {
  explanation:
    "A source or an output leads out of the project through a symbolic link. It is neither read nor written.",
  message: ({ path }) => `${quoted(path)} leads outside the project through a symbolic link`,
  hint: "put a real file or folder there; a source can also be left out with `exclude` in POLICY.md",
});

export const inaccessibleFile = defineError<{ path: string }>("inaccessible_file", {
  explanation:
    "A file cannot be opened: this user may not read it, it is a link that leads nowhere, or a partial clone cannot fetch it.",
  message: ({ path }) => `${quoted(path)} cannot be opened`,
  hint: "check its permissions, and where it leads if it is a link",
});

export const skippedInstructions = defineWarning<{ path: string; cause: string }>("skipped_instructions", {
  explanation:
    "An instruction file cannot be read, so it gives no candidates. No rule was adopted from it; if one had been, this would be an error.",
  message: ({ path, cause }) => `${quoted(path)} is not read for candidates: ${cause}`,
  hint: "fix it, or list it under `exclude` in POLICY.md",
});

export const unlistedInstructions = defineWarning<{ paths: readonly string[] }>("unlisted_instructions", {
  explanation: "`sources` replaces the usual instruction files, and leaves out one that the hosts read.",
  message: ({ paths }) =>
    `\`sources\` leaves out ${joined([...paths.slice(0, 3).map(quoted), ...(paths.length > 3 ? [`${paths.length - 3} more`] : [])])}, which agents read`,
  hint: "add it to `sources`, or to `exclude` if its sentences are to stay advice",
});

export const mergeConflict = defineError<void>("merge_conflict", {
  explanation:
    "The file holds the markers of an unfinished merge. `policy sync` resolves them in our own files and block, unless both sides changed one adopted rule, pack or setting in different ways.",
  message: "this file has merge conflict markers",
  hint: "`policy sync` resolves generated text while the merge is in progress; resolve the rest by hand, and run it again",
});

export const invalidSyntax = defineError<{ language: string; problem: string; hint?: string }>("invalid_syntax", {
  explanation:
    "The YAML, TOML or JSON cannot be parsed. In YAML the usual causes are a tab in the indentation, a key given twice, and a pattern that starts with `*` and has no quotes.",
  message: ({ language, problem }) => `invalid ${language}: ${problem}`,
  hint: ({ hint }) => hint,
});

export const misplacedFrontmatter = defineError<{ problem: "unclosed" | "late" }>("misplaced_frontmatter", {
  explanation: "A POLICY.md has what looks like settings outside its frontmatter, where they would be taken for prose.",
  message: ({ problem }) =>
    problem === "unclosed"
      ? "this frontmatter is never closed"
      : "this looks like frontmatter, but it would be read as prose",
  hint: "put it at the top of the file, between two lines of `---`",
});

export const misplacedBan = defineError<{ belongsIn: string }>("misplaced_ban", {
  explanation:
    "A rule or a restriction stands where it is not read, and so would never bind: in the frontmatter of an instruction file or a `policy.md`, or outside the `[policy]` table of the root's akili-code.toml.",
  message: "this is not read here, so it would never bind",
  hint: ({ belongsIn }) => `move it to ${belongsIn}`,
});

export const ignoredFrontmatter = defineWarning<{ file: string }>("ignored_frontmatter", {
  explanation:
    "An instruction file has what looks like one of our settings in its frontmatter. They are read only from a POLICY.md.",
  message: ({ file }) => `the frontmatter of ${quoted(file)} is not read for settings`,
  hint: "move them to a POLICY.md beside it",
});

export const newerFormat = defineError<{ found: number; known: number }>("newer_format", {
  explanation: "The file was written by a later release, in a format that this one does not know.",
  message: ({ found, known }) => `this file has \`schema_version: ${found}\`, and this release reads version ${known}`,
  hint: "upgrade policy-compiler",
});

export const versionTooOld = defineError<{ needed: string; found: string }>("version_too_old", {
  explanation: "A layer's `min_version` is later than this program, which might not enforce all of its rules.",
  message: ({ needed, found }) => `this policy needs policy-compiler ${needed} or later, and this is ${found}`,
  hint: "upgrade policy-compiler",
});
