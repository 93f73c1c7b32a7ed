import path from "node:path";
import * as esbuild from "esbuild";
import { generatedModule } from "./generated-modules.js";

export const bundleName = (file) => path.basename(file).replace(/(\.lazy)?\.ts$/, "");

const generatedModules = {
  name: "generated-modules",
  setup(build) {
    build.onLoad({ filter: /\.(hbs|schema\.json)$/ }, (file) => {
      const contents = generatedModule(file.path + file.suffix);
      return contents && { contents, resolveDir: path.dirname(file.path) };
    });
  },
};

async function exportedNames(file) {
  const { metafile } = await esbuild.build({ entryPoints: [file], format: "esm", write: false, metafile: true });
  return Object.values(metafile.outputs)[0].exports;
}

/** Replaces each imported `x.lazy.ts` with functions that load the bundle `x.cjs` when they are first called. */
const lazyModules = (entry) => ({
  name: "lazy-modules",
  setup(build) {
    build.onResolve({ filter: /^\.\/[\w-]+\.cjs$/ }, ({ path: name, importer }) =>
      importer.endsWith(".lazy.ts") ? { path: name, external: true } : undefined,
    );
    build.onLoad({ filter: /\.lazy\.ts$/ }, async (file) => {
      if (file.path === path.resolve(entry)) return undefined;
      const forward = (name) =>
        `export const ${name} = (...args) => require("./${bundleName(file.path)}.cjs").${name}(...args);`;
      return { contents: (await exportedNames(file.path)).map(forward).join("\n") };
    });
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

/** `policy fmt` loads the installed Prettier. The standalone parts that format prose are bundled. */
const installedPrettier = {
  name: "installed-prettier",
  setup(build) {
    build.onResolve({ filter: /^prettier$/ }, () => ({ external: true }));
  },
};

const requireInModule = `import { createRequire } from "node:module"; const require = createRequire(import.meta.url);`;

/** Bundles one entry point with everything that it imports, and gives esbuild's result. */
export function bundle(entry, { format = "cjs", ...options } = {}) {
  return esbuild.build({
    entryPoints: [entry],
    outfile: `dist/${bundleName(entry)}.${format === "cjs" ? "cjs" : "js"}`,
    bundle: true,
    format,
    platform: "node",
    target: "node20",
    minify: true,
    metafile: true,
    // The CommonJS build of jsonc-parser hides its imports from bundlers.
    mainFields: ["module", "main"],
    banner: format === "esm" ? { js: requireInModule } : {},
    plugins: [generatedModules, lazyModules(entry), sharedBuiltins, installedPrettier],
    logLevel: "warning",
    ...options,
  });
}

/** Bundles an `x.cached.ts` as one function, which spares `runBundle` a copy of all its text. */
export function bundleCached(entry, define) {
  return bundle(entry, { define, banner: { js: "(function (module, require) {" }, footer: { js: "})" } });
}
