import { quoted } from "../../base/words.ts";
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
  aliases: "the YAML aliases here expand past the limit of 1 MB",
};

export const limitExceeded = define<{ limit: keyof typeof PAST_LIMIT }>({
  code: "limit_exceeded",
  severity: "error",
  explanation:
    "The input is past a limit: 10 MB for a file, 50,000 rules, nesting 100 deep, 5,000 alternatives among the path patterns that have over 32, or 1 MB for all that a file's YAML aliases stand for.",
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

export const mergeConflict = define<void>({
  code: "merge_conflict",
  severity: "error",
  explanation: "The file holds the markers of an unfinished merge.",
  describe: () => ({
    message: "this file has merge conflict markers",
    hint: "finish the merge, then run `policy sync`",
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

export const ignoredFrontmatter = define<{ file: string }>({
  code: "ignored_frontmatter",
  severity: "warning",
  explanation: "An instruction file has rules in its frontmatter. They are read only from a POLICY.md.",
  describe: ({ file }) => ({
    message: `the frontmatter of ${quoted(file)} is not read for rules`,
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
