// File names, extensions, and the English words for kinds of file.
import { byWord, words } from "./notation.ts";

/** The files that a word stands for in "after changing Go code" or "for docs-only changes". */
export const FILE_KINDS = byWord({
  "go golang": ["*.go"],
  python: ["*.py"],
  rust: ["*.rs"],
  "typescript ts": ["*.ts", "*.tsx"],
  "javascript js": ["*.js", "*.jsx", "*.mjs", "*.cjs"],
  ruby: ["*.rb"],
  php: ["*.php"],
  java: ["*.java"],
  kotlin: ["*.kt", "*.kts"],
  scala: ["*.scala"],
  swift: ["*.swift"],
  dart: ["*.dart"],
  elixir: ["*.ex", "*.exs"],
  haskell: ["*.hs"],
  julia: ["*.jl"],
  ocaml: ["*.ml", "*.mli"],
  clojure: ["*.clj"],
  solidity: ["*.sol"],
  vue: ["*.vue"],
  svelte: ["*.svelte"],
  toml: ["*.toml"],
  zig: ["*.zig"],
  lua: ["*.lua"],
  nix: ["*.nix"],
  c: ["*.c", "*.h"],
  "c++": ["*.cc", "*.cpp", "*.h", "*.hpp"],
  "c#": ["*.cs"],
  css: ["*.css"],
  sql: ["*.sql"],
  shell: ["*.sh"],
  yaml: ["*.yml", "*.yaml"],
  terraform: ["*.tf"],
  "proto protos protobuf": ["*.proto"],
  tests: ["test/", "tests/", "*.test.*", "*.spec.*", "*_test.*"],
  "dependency dependencies deps": ["package.json", "go.mod", "Cargo.toml", "pyproject.toml", "Gemfile"],
  markdown: ["*.md"],
  "doc docs documentation": ["docs/", "*.md"],
  "workflow workflows": [".github/workflows/"],
});

/** The folders in which the common frameworks keep database migrations. */
export const MIGRATIONS = ["migrations/", "**/db/migrate/", "**/db/migration/", "**/alembic/versions/"];

/** The files that people refer to by an English word instead of a path, as in "Never edit the lockfile". */
export const NAMED_FILES = byWord({
  "lockfile lockfiles lock": ["*.lock", "package-lock.json", "pnpm-lock.yaml", "go.sum"],
  "changelog changelogs": ["CHANGELOG.md"],
  "secret secrets credential credentials": [".env", ".env.*", "*.pem", "*.key"],
  "snapshot snapshots": ["*.snap", "__snapshots__/"],
  "migration migrations": MIGRATIONS,
  vendored: ["vendor/", "third_party/"],
  "workflow workflows": [".github/workflows/"],
  ci: [".github/workflows/", ".gitlab-ci.yml", ".circleci/"],
});

/** The files that "the ESLint configuration" stands for. */
export const TOOL_SETTINGS = byWord({
  eslint: ["eslint.config.*", ".eslintrc*"],
  prettier: ["prettier.config.*", ".prettierrc*"],
  typescript: ["tsconfig*.json"],
  biome: ["biome.json", "biome.jsonc"],
  rubocop: [".rubocop.yml"],
  "golangci-lint": [".golangci.*"],
});

/** Files that a tool or a habit adds, and that a project may choose to do without: "No `mod.rs` files". */
export const OPTIONAL_FILES =
  /^(?:[\w-]+\.config\.[\w*]+|mod\.rs|package-lock\.json|yarn\.lock|pnpm-lock\.yaml|bun\.lockb?)$/;

/** Extensions that distinguish a file (`go.sum`) from an identifier (`Current.user`). */
export const EXTENSIONS =
  words(`bazel bzl c cc cfg cjs conf cpp cs csproj css csv dart db env erb ex exs gql go gradle graphql h hpp html ini ipynb
  java js json jsonc jsonl jsx key kt kts lock lockb lua md mdc mdx mjs ml mo mod mts nix pbxproj pem php plist po pot
  prisma properties props proto ps1 py pyi r rb rd resolved resx rs rst scala scss sh sln snap sql sqlite sum svelte svg
  swift tf tfstate tfvars toml ts tsx txt vue wasm xcodeproj xlf xml yaml yml zig config log out pyc
  api arb astro avsc cabal clj cmake cu cue edn elm erl fbs fs gemspec golden groovy hcl heex hh hs j2 jar jinja jl less
  mk mli mm pb podspec pyx qmd rbi rbs rmd sol storyboard strings targets thrift tmpl tpl ungram vb wit work xaml xcconfig
  xcstrings xcworkspace xib xsd`);

export const PLAIN_FILE_NAMES = words(
  "Makefile Dockerfile Gemfile Justfile LICENSE NOTICE CHANGELOG CODEOWNERS NAMESPACE CNAME VERSION node_modules",
);

/** Suffixes that come before an extension in many file names: `.d.ts`, `_pb2.py`. */
export const SUFFIXES = words(
  ".d .g .pb .gen .min .generated .freezed .designer .test .spec _pb2 _pb _gen _generated _test _mock",
);

/** Well-known objects. `process.env` is a property access, although `.env` looks like an extension. */
export const RECEIVERS = words(
  "this self process import console Console logger window ctx req res os sys Bun Deno Rails",
);

/** Top-level folders of the system: `/etc/…` lies outside the project. */
export const SYSTEM_FOLDERS = words("etc usr var tmp opt home root Users mnt");

/** Products whose names look like files. */
export const NOT_FILES = words("node.js next.js vue.js nuxt.js react.js three.js express.js d3.js .net");

/** Parts of a project that have no conventional path. As a label, such a word limits a check to that part. */
export const AREAS = words("backend frontend server client ui web mobile desktop");
