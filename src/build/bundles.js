// Which bundle holds each module that is loaded on demand: an `x.lazy.ts`, or an entry point of the library.
import path from "node:path";

export const LIBRARY = ["src/library/index.ts", "src/library/codex.ts"];

/** Modules that need the parsers or the back end share one copy of them. Each is still evaluated only when called. */
const SHARED_BUNDLES = {
  compiler: [
    /^src\/library\//,
    /^src\/cli\/(program|questions)\./,
    /^src\/engine\/trace\./,
    /^src\/workspace\/(?!load\/|commands\/review-change)/,
    /^src\/workspace\/load\/(pack-policy|changed-sources)\./,
    /^src\/hook\/replay\//,
    /^targets\/[^/]+\/backend\./,
  ],
};

/** A module in no shared bundle gets its own, which is named after the module's folder and file. */
export function bundleOf(module) {
  const shared = Object.keys(SHARED_BUNDLES).find((name) => SHARED_BUNDLES[name].some((each) => each.test(module)));
  return shared ?? `${path.posix.basename(path.posix.dirname(module))}.${path.posix.basename(module, ".lazy.ts")}`;
}

/** Modules that most compilations call. The hook loads each from its own bundle, and the compiler has a copy. */
const ALSO_IN_COMPILER = /^src\/(patterns\/regex|io\/(git|atomic-write)|cli\/terminal|shell\/nested\/tasks\/tasks)\./;

export function bundleHolds(name, module) {
  return bundleOf(module) === name || (name === "compiler" && ALSO_IN_COMPILER.test(module));
}
