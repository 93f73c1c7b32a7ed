import { C, CSHARP, CSS, GO, JAVA, KOTLIN, RUST, SQL, SWIFT } from "./compiled.ts";
import { IMPORTS, type ImportSyntax } from "./imports.ts";
import { COMPONENT, JSX, TYPESCRIPT } from "./javascript.ts";
import type { LexerMode } from "./lexer.ts";
import { PHP, PYTHON, RUBY, SHELL } from "./scripting.ts";

export interface Language {
  readonly extensions: readonly string[];
  /** Matches the `#!` line of a script that has no extension. */
  readonly interpreter?: RegExp;
  readonly start: LexerMode;
  /** Starts a comment, for a witness. */
  readonly comment: string;
  readonly imports?: ImportSyntax;
}

export const LANGUAGES: readonly Language[] = [
  { extensions: ["ts", "mts", "cts"], start: TYPESCRIPT, comment: "//", imports: IMPORTS.javascript },
  {
    extensions: ["js", "jsx", "tsx", "mjs", "cjs"],
    interpreter: /\b(?:node|bun|deno)\b/,
    start: JSX,
    comment: "//",
    imports: IMPORTS.javascript,
  },
  { extensions: ["py", "pyi"], interpreter: /\bpython/, start: PYTHON, comment: "#", imports: IMPORTS.python },
  { extensions: ["go"], start: GO, comment: "//", imports: IMPORTS.go },
  { extensions: ["rs"], start: RUST, comment: "//", imports: IMPORTS.rust },
  { extensions: ["java"], start: JAVA, comment: "//", imports: IMPORTS.jvm },
  { extensions: ["kt", "kts"], start: KOTLIN, comment: "//", imports: IMPORTS.jvm },
  { extensions: ["c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx"], start: C, comment: "//", imports: IMPORTS.c },
  { extensions: ["cs"], start: CSHARP, comment: "//", imports: IMPORTS.csharp },
  { extensions: ["rb", "rake"], interpreter: /\bruby\b/, start: RUBY, comment: "#", imports: IMPORTS.ruby },
  { extensions: ["php"], interpreter: /\bphp\b/, start: PHP, comment: "//", imports: IMPORTS.php },
  { extensions: ["swift"], start: SWIFT, comment: "//", imports: IMPORTS.swift },
  {
    extensions: ["sh", "bash", "zsh"],
    interpreter: /\b(?:ba|z|da)?sh\b/,
    start: SHELL,
    comment: "#",
    imports: IMPORTS.shell,
  },
  { extensions: ["vue", "svelte"], start: COMPONENT, comment: "//", imports: IMPORTS.javascript },
  { extensions: ["css"], start: CSS, comment: "/*", imports: IMPORTS.css },
  { extensions: ["sql"], start: SQL, comment: "--" },
];

export function languageOf(path: string, text = ""): Language | undefined {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase();
  if (extension !== undefined) return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
  const shebang = /^#!.{0,200}/.exec(text)?.[0] ?? "";
  return LANGUAGES.find(({ interpreter }) => interpreter?.test(shebang));
}
