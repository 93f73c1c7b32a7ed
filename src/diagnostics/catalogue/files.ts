import { joined, quoted } from "../../base/text.ts";
import { define } from "../diagnostic.ts";

export const notUtf8 = define<void>({
  code: "not_utf8",
  severity: "error",
  explanation:
    "Files are read as UTF-8, with or without a BOM and with any line ends. This one is in another encoding.",
  describe: () => ({
    message: "this file is not UTF-8 text; it may be UTF-16 or a Windows code page, or hold a NUL",
    hint: "save it as UTF-8; Windows PowerShell writes UTF-16 unless it is given `-Encoding utf8`",
  }),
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

export const limitExceeded = define<{ limit: keyof typeof PAST_LIMIT }>({
  code: "limit_exceeded",
  severity: "error",
  explanation:
    "The input is past a limit: 10 MB for a file, 50,000 rules, 100,000 YAML values or lines in a source and 40 more for each rule, nesting 100 deep, 5,000 alternatives among the path patterns that have over 32, or 1 MB for all that a file's YAML aliases stand for.",
  describe: ({ limit }) => ({ message: PAST_LIMIT[limit] }),
});

export const outsideProject = define<{ path: string }>({
  code: "outside_project",
  severity: "error",
  explanation:
    "A source or an output leads out of the project through a symbolic link. It is neither read nor written.",
  describe: ({ path }) => ({
    message: `${quoted(path)} leads outside the project through a symbolic link`,
    hint: "put a real file or folder there; a source can also be left out with `exclude` in POLICY.md",
  }),
});

export const inaccessibleFile = define<{ path: string }>({
  code: "inaccessible_file",
  severity: "error",
  explanation:
    "A file cannot be opened: this user may not read it, it is a link that leads nowhere, or a partial clone cannot fetch it.",
  describe: ({ path }) => ({
    message: `${quoted(path)} cannot be opened`,
    hint: "check its permissions, and where it leads if it is a link",
  }),
});

export const skippedInstructions = define<{ path: string; cause: string }>({
  code: "skipped_instructions",
  severity: "warning",
  explanation:
    "An instruction file cannot be read, so it gives no candidates. No rule was adopted from it; if one had been, this would be an error.",
  describe: ({ path, cause }) => ({
    message: `${quoted(path)} is not read for candidates: ${cause}`,
    hint: "fix it, or list it under `exclude` in POLICY.md",
  }),
});

export const unlistedInstructions = define<{ paths: readonly string[] }>({
  code: "unlisted_instructions",
  severity: "warning",
  explanation: "`sources` replaces the usual instruction files, and leaves out one that the hosts read.",
  describe: ({ paths }) => ({
    message: `\`sources\` leaves out ${joined([...paths.slice(0, 3).map(quoted), ...(paths.length > 3 ? [`${paths.length - 3} more`] : [])])}, which agents read`,
    hint: "add it to `sources`, or to `exclude` if its sentences are to stay advice",
  }),
});

export const mergeConflict = define<void>({
  code: "merge_conflict",
  severity: "error",
  explanation:
    "The file holds the markers of an unfinished merge. `policy sync` resolves them in our own files and block, unless both sides changed one adopted rule, pack or setting in different ways.",
  describe: () => ({
    message: "this file has merge conflict markers",
    hint: "`policy sync` resolves generated text while the merge is in progress; resolve the rest by hand, and run it again",
  }),
});

export const invalidSyntax = define<{ language: string; problem: string; hint?: string }>({
  code: "invalid_syntax",
  severity: "error",
  explanation:
    "The YAML, TOML or JSON cannot be parsed. In YAML the usual causes are a tab in the indentation, a key given twice, and a pattern that starts with `*` and has no quotes.",
  describe: ({ language, problem, hint }) => ({ message: `invalid ${language}: ${problem}`, hint }),
});

export const misplacedFrontmatter = define<{ problem: "unclosed" | "late" }>({
  code: "misplaced_frontmatter",
  severity: "error",
  explanation: "A POLICY.md has what looks like settings outside its frontmatter, where they would be taken for prose.",
  describe: ({ problem }) => ({
    message:
      problem === "unclosed"
        ? "this frontmatter is never closed"
        : "this looks like frontmatter, but it would be read as prose",
    hint: "put it at the top of the file, between two lines of `---`",
  }),
});

export const misplacedBan = define<{ belongsIn: string }>({
  code: "misplaced_ban",
  severity: "error",
  explanation:
    "A rule or a restriction stands where it is not read, and so would never bind: in the frontmatter of an instruction file or a `policy.md`, or outside the `[policy]` table of the root's akili-code.toml.",
  describe: ({ belongsIn }) => ({
    message: "this is not read here, so it would never bind",
    hint: `move it to ${belongsIn}`,
  }),
});

export const ignoredFrontmatter = define<{ file: string }>({
  code: "ignored_frontmatter",
  severity: "warning",
  explanation:
    "An instruction file has what looks like one of our settings in its frontmatter. They are read only from a POLICY.md.",
  describe: ({ file }) => ({
    message: `the frontmatter of ${quoted(file)} is not read for settings`,
    hint: "move them to a POLICY.md beside it",
  }),
});

export const newerFormat = define<{ found: number; known: number }>({
  code: "newer_format",
  severity: "error",
  explanation: "The file was written by a later release, in a format that this one does not know.",
  describe: ({ found, known }) => ({
    message: `this file has \`schema_version: ${found}\`, and this release reads version ${known}`,
    hint: "upgrade policy-compiler",
  }),
});

export const versionTooOld = define<{ needed: string; found: string }>({
  code: "version_too_old",
  severity: "error",
  explanation: "A layer's `min_version` is later than this program, which might not enforce all of its rules.",
  describe: ({ needed, found }) => ({
    message: `this policy needs policy-compiler ${needed} or later, and this is ${found}`,
    hint: "upgrade policy-compiler",
  }),
});
