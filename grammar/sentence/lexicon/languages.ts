// Programming languages, and the words that tell which code an instruction is about.
import { words } from "./notation.ts";

export interface ProjectLanguage {
  readonly files: readonly string[];
  /** Alternatives of a regular expression, with no capturing group. */
  readonly extensions: string;
  /** The same for the names of the language and of its own tools. */
  readonly names: string;
}

function language(extensions: string, names: string): ProjectLanguage {
  const endings = extensions.split(" ");
  return { files: endings.map((ending) => `*.${ending}`), extensions: endings.join("|"), names };
}

export const LANGUAGES = {
  javascript: language("ts tsx js jsx mjs cjs vue svelte", "typescript|javascript|ts|js|tsc|eslint|pnpm|npm|react"),
  python: language("py", "python3?|pytest|ruff|mypy|pyproject|django"),
  rust: language("rs", "rust|cargo|clippy"),
  go: language("go", "golang|gofmt|golangci|go(?=\\.mod| (?:test|build|code|style|files)|$)"),
  java: language("java", "java|mvnw?|maven"),
  kotlin: language("kt kts", "kotlin|ktlint"),
  swift: language("swift", "swift|swiftui|swiftlint"),
  cpp: language("c cc cpp h hpp", "c\\+\\+|cmake|clang"),
  csharp: language("cs", "c#|dotnet"),
  ruby: language("rb", "ruby|rails|rspec|rubocop"),
  php: language("php", "php|laravel|phpunit"),
  dart: language("dart", "dart|flutter"),
  elixir: language("ex exs", "elixir|phoenix"),
  scala: language("scala", "scala|sbt"),
  zig: language("zig", "zig"),
  ocaml: language("ml mli", "ocaml"),
  lua: language("lua", "lua"),
} satisfies Record<string, ProjectLanguage>;

/** The usual places of tests, in any language. */
export const TEST_FILES = [
  "test/",
  "tests/",
  "__tests__/",
  "spec/",
  "e2e/",
  "*.Tests/",
  "*.test.*",
  "*.spec.*",
  "*_test.*",
  "test_*",
];

/** Code that is not shipped, besides tests. */
export const SUPPORT_FILES = ["examples/", "scripts/", "benches/"];

/** Code that starts a program, and so is not library code. */
export const ENTRY_POINTS = ["main.*", "__main__.py", "cli.*", "build.rs", "bin/", "cli/", "cmd/"];

/** Words in a heading or a label that name an aspect of all code, and not one part of a project. */
export const ASPECTS = words(`
  style styles styling convention conventions rule rules guideline guidelines guidance standard standards practice
  practices pattern patterns anti-pattern anti-patterns antipatterns principle principles constraint constraints
  requirement requirements preference preferences policy policies instructions notes note important critical general
  code coding development quality checklist review gotcha gotchas pitfall pitfalls mistakes boundaries reminders tips
  do don't dont don'ts never always avoid forbidden prohibited banned must not type types typing hints annotations safety
  error errors exception exceptions logging logs debugging import imports dependencies naming comments security
  performance async concurrency lint linting formatting syntax strings variables functions control strict modern
  exports modules non-negotiables non-negotiable architecture stack decisions design
  agents.md claude.md`);

/** Layers of an architecture, whose code is kept in a folder of the same name. */
export const LAYERS =
  words(`components controllers services models views handlers routes routers repositories domain core
  contracts engine renderer ui cli server client frontend backend infrastructure infra presentation adapters utils
  pages screens stores composables widgets`);
