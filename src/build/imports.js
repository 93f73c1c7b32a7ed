// The direction of imports, as one table, and the oxlint rule that enforces it. docs/architecture.md gives each part's job.
import path from "node:path";

const ENGINE = "ir languages programs patterns shell engine";
const COMPILER = `${ENGINE} diagnostics host frontend instructions analysis backend phases`;
const RUNTIME = `${COMPILER} credentials adapters targets io workspace controls hook`;

/** What each part may import, besides itself and `base`. A part is a folder of `src`, unless `PARTS_BY_PATH` names it. */
const MAY_IMPORT = {
  base: "",
  grammar: "",
  ir: "",
  languages: "",
  diagnostics: "",
  host: "ir",
  programs: "ir",
  credentials: "ir programs",
  patterns: "ir programs",
  shell: "grammar ir programs",
  engine: ENGINE,
  instructions: "grammar ir diagnostics programs patterns frontend",
  frontend: "grammar presets ir languages diagnostics host programs patterns",
  analysis: `${ENGINE} diagnostics`,
  backend: `${ENGINE} diagnostics host`,
  targets: `${ENGINE} diagnostics host backend adapters`,
  adapters: `${ENGINE} diagnostics host backend targets io controls`,
  phases: COMPILER,
  io: "ir diagnostics host",
  controls: "ir diagnostics host patterns shell credentials io",
  shadow: "ir diagnostics credentials io",
  workspace: `${COMPILER} adapters targets io`,
  hook: `${ENGINE} host credentials adapters io workspace controls`,
  library: RUNTIME,
  cli: `${RUNTIME} shadow`,
  build: "",
};

/** The first match gives a file's part. Each file of a rule kind belongs to the phase that runs it. */
const PARTS_BY_PATH = [
  [/^src\/kinds\/[^/]+\/rule\.ts$/, "ir"],
  [/^src\/kinds\/[^/]+\/lower\.ts$/, "frontend"],
  [/^src\/kinds\/[^/]+\/sets\.ts$/, "analysis"],
  [/^src\/kinds\//, "engine"],
  [/^src\/(compile|read-policy|verify)\.ts$/, "phases"],
  [/^src\/bin\.ts$/, "cli"],
  [/^grammar\//, "grammar"],
  // Of a host's files, the front end may import only its data, and the hook only what is not the compiler's.
  [/^targets\/(host-info|[^/]+\/info)\.ts$/, "ir"],
  [/^targets\/(index|host|[^/]+\/(host|transcript-.+|.+\.lazy))\.ts$/, "adapters"],
  [/^targets\//, "targets"],
];

const ROOT = path.resolve(import.meta.dirname, "../..");

function partOf(file) {
  const name = path.relative(ROOT, file).replaceAll(path.sep, "/");
  return PARTS_BY_PATH.find(([pattern]) => pattern.test(name))?.[1] ?? /^src\/([^/]+)\//.exec(name)?.[1] ?? name;
}

function checkImports(context) {
  const part = partOf(context.filename);
  if (!Object.hasOwn(MAY_IMPORT, part)) {
    return { Program: (node) => context.report({ node, message: `\`${part}\` has no row in src/build/imports.js.` }) };
  }
  const allowed = new Set([part, "base", ...MAY_IMPORT[part].split(" ")]);
  const check = ({ source }) => {
    if (!source?.value?.startsWith(".")) return;
    const imported = partOf(path.resolve(path.dirname(context.filename), source.value));
    if (allowed.has(imported)) return;
    context.report({ node: source, message: `\`${part}\` may not import \`${imported}\`; see src/build/imports.js.` });
  };
  return {
    ImportDeclaration: check,
    ImportExpression: check,
    TSImportType: check,
    ExportAllDeclaration: check,
    ExportNamedDeclaration: check,
  };
}

export default { meta: { name: "policy" }, rules: { "import-direction": { create: checkImports } } };
