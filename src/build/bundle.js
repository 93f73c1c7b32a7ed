import fs from "node:fs";
import path from "node:path";
import { minify } from "@swc/core";
import * as esbuild from "esbuild";
import { bundleHolds, bundleOf } from "./bundles.js";
import { generatedModule } from "./generated-modules.js";

const moduleAt = (file) => path.relative(".", file).replaceAll(path.sep, "/");

const generatedModules = {
  name: "generated-modules",
  setup(build) {
    build.onLoad({ filter: /\.(hbs|md|schema\.json)$/ }, (file) => {
      const contents = generatedModule(file.path + file.suffix);
      return contents && { contents, resolveDir: path.dirname(file.path) };
    });
  },
};

const exportsByModule = new Map();

function exportedNames(module) {
  if (!exportsByModule.has(module)) {
    const built = esbuild.build({ entryPoints: [module], format: "esm", write: false, metafile: true });
    exportsByModule.set(
      module,
      built.then(({ metafile }) => Object.values(metafile.outputs)[0].exports),
    );
  }
  return exportsByModule.get(module);
}

/** Code for the bundle `from` that exports the functions of `module`, and loads it when one of them is first called. */
export async function forwardersTo(module, from, loader = "require") {
  const load = bundleHolds(from, module)
    ? `require("./${module}")`
    : `${loader}("./${bundleOf(module)}.cjs")["${module}"]()`;
  const forward = (name) => `export const ${name} = (...args) => (loaded ??= ${load}).${name}(...args);`;
  return ["let loaded;", ...(await exportedNames(module)).map(forward)].join("\n");
}

/** Replaces each import of an `x.lazy.ts` with its forwarders. Only a call of `require` gets the real one. */
const lazyModules = (loader) => ({
  name: "lazy-modules",
  setup(build) {
    const from = path.basename(build.initialOptions.outfile, ".cjs");
    const imports = loader === "require" ? "" : `import { ${loader} } from "./src/io/cached-run.ts";\n`;
    build.onResolve({ filter: /\.lazy\.ts$/ }, ({ path: name, resolveDir, kind }) =>
      kind === "require-call" ? undefined : { path: moduleAt(path.resolve(resolveDir, name)), namespace: "lazy" },
    );
    build.onLoad({ filter: /./, namespace: "lazy" }, async (file) => ({
      contents: imports + (await forwardersTo(file.path, from, loader)),
      resolveDir: ".",
    }));
    build.onResolve({ filter: /\.cjs$/, namespace: "lazy" }, () => ({ external: true }));
  },
});

/** For each file that imports one of these, esbuild would copy all its exports at start-up. This requires it once. */
const sharedBuiltins = {
  name: "shared-builtins",
  setup(build) {
    build.onResolve({ filter: /^node:(fs|path|vm)$/ }, ({ path: name, importer }) =>
      importer.endsWith(".ts") ? { path: name, namespace: "builtin", sideEffects: false } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "builtin" }, ({ path: name }) => ({
      contents: `export default require("${name}");`,
    }));
  },
};

/** `policy fmt` loads the installed Prettier. */
const installedPrettier = {
  name: "installed-prettier",
  setup(build) {
    build.onResolve({ filter: /^prettier$/ }, () => ({ external: true }));
  },
};

/** `loader` is the name of the function that loads a lazy bundle. */
const pluginsWith = (loader) => [generatedModules, lazyModules(loader), sharedBuiltins, installedPrettier];

function build(name, options) {
  return esbuild.build({
    outfile: `dist/${name}.cjs`,
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    minify: true,
    metafile: true,
    sourcemap: true,
    sourcesContent: false,
    // Code that is loaded as bytecode cannot use `import()`.
    supported: { "dynamic-import": false },
    // The CommonJS build of jsonc-parser hides its imports from bundlers.
    mainFields: ["module", "main"],
    // The Node build of yaml reads `process.env` for every token, and prints the token if LOG_TOKENS is set.
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
    plugins: pluginsWith("require"),
    logLevel: "warning",
    ...options,
  });
}

/** Bundles one entry point with everything that it imports, and gives esbuild's result. */
export function bundle(entry, options) {
  return build(path.basename(entry, ".ts"), { entryPoints: [entry], ...options });
}

/**
 * V8 spends time at each start on every top-level function, even on one that is never called. With these options, SWC
 * moves a function that has one caller into that caller, which esbuild does not do.
 */
const INLINING = { passes: 3 };

/** Minifies esbuild's unwritten result again, with SWC, and writes it in ASCII, which Node reads fastest. */
async function writeMinified({ outputFiles }, { compress, opening = "", closing = "" }) {
  const [codeFile, mapFile] = outputFiles.toReversed();
  const { code, map } = await minify(codeFile.text, {
    ecma: 2020,
    toplevel: true,
    compress,
    format: { asciiOnly: true },
    inlineSourcesContent: false,
    sourceMap: mapFile ? { content: mapFile.text } : false,
  });
  // The loaders read a bundle as Latin-1. SWC cannot escape a character in `String.raw`.
  const [unescaped] = /\P{ASCII}.{0,40}/u.exec(code) ?? [];
  if (unescaped) throw new Error(`${codeFile.path} is not ASCII at ${unescaped}`);
  if (!mapFile) return fs.writeFileSync(codeFile.path, code);
  const link = `//# sourceMappingURL=${path.basename(mapFile.path)}`;
  fs.writeFileSync(codeFile.path, `${opening}\n${code}\n${closing}\n${link}\n`);
  // A semicolon in the mappings skips the opening line.
  const { mappings, ...rest } = JSON.parse(map);
  fs.writeFileSync(mapFile.path, JSON.stringify({ ...rest, mappings: `;${mappings}` }));
}

/** Bundles the program's entry point, which is compiled at every start. */
export async function bundleBin(entry, options) {
  // Node spends time on a link to a source map, even where it does not follow it.
  const result = await bundle(entry, { ...options, sourcemap: false, write: false });
  await writeMinified(result, { compress: INLINING });
  return result;
}

/** Bundles an `x.cached.ts` as one function, which spares `loadBundle` a copy of all its text. */
export async function bundleCached(entry, options) {
  const result = await bundle(entry, {
    ...options,
    inject: ["src/build/lazy-text-decoder.js"],
    plugins: pluginsWith("requireBundle"),
    write: false,
  });
  const opening = "(function (module, require, exports, __dirname) {";
  await writeMinified(result, { compress: INLINING, opening, closing: "})" });
  return result;
}

/** Bundles modules that are loaded on demand. The bundle exports a table with a function that loads each. */
export async function bundleLazy(name, modules, options) {
  const contents = modules.map((module) => `exports["${module}"] = () => require("./${module}");`).join("\n");
  const result = await build(name, { stdin: { contents, resolveDir: "." }, ...options, write: false });
  await writeMinified(result, { compress: false });
  return result;
}
