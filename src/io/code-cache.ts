// Compiling a bundle takes longer than running it, so V8's compiled code is kept from one call to the next.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { saveCode } from "./save-code.lazy.ts";
import { agentkitHome } from "./locations.ts";

/** V8 tells sources apart by length alone, and would run an older build's code. So the name says whose it is. */
function cacheFileOf(name: string): string {
  return path.join(agentkitHome(), "cache", "code", `${name}-${BUILD_ID}-${process.version}-${process.arch}`);
}

/** V8 does not look for damage either, so the file holds the code twice. Comparing is quicker than any checksum. */
function readCode(file: string): Buffer | undefined {
  try {
    const both = fs.readFileSync(file);
    const code = both.subarray(0, both.length / 2);
    return code.length > 0 && code.equals(both.subarray(code.length)) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** Does what `require` would do for one of our bundles. */
export function loadBundle<Exports>(name: string): Exports {
  const filename = path.join(__dirname, `${name}.cjs`);
  const source = `(function (module, require) {${fs.readFileSync(filename, "latin1")}\n})`;
  const cacheFile = cacheFileOf(name);
  const cachedData = readCode(cacheFile);
  const script = new vm.Script(source, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) process.once("exit", () => saveCode(cacheFile, source, filename));

  const module = { exports: {} as Exports };
  script.runInThisContext()(module, require);
  return module.exports;
}
