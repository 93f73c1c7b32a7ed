// Compiling the compiler's bundle takes half of a small project's time, so the build ships V8's bytecode for it.
import fs from "node:fs";
import { Module } from "node:module";
import path from "node:path";
import vm from "node:vm";
import { attempt } from "./files.ts";

/** V8 would refuse the bytecode of another version only after the whole file was read. */
export function bytecodeFileOf(bundle: string): string {
  return `${bundle}.${process.version}-${process.platform}-${process.arch}.bytecode`;
}

/** Runs a bundle, and puts it in Node's module cache. */
export function runBundle(filename: string, cachedData?: Buffer): vm.Script {
  const source = `(function (module, require, exports, __dirname) {${fs.readFileSync(filename, "latin1")}\n})`;
  const script = new vm.Script(source, { filename, cachedData });
  const module = Object.assign(new Module(filename), { filename, loaded: true });
  script.runInThisContext()(module, require, module.exports, __dirname);
  require.cache[filename] = module;
  return script;
}

/** Under another Node than the build's, the bundle is left for `require` to compile. */
export function loadFromBytecode(name: string): void {
  const filename = path.join(__dirname, `${name}.cjs`);
  const bytecode = attempt(() => fs.readFileSync(bytecodeFileOf(filename)));
  if (bytecode) runBundle(filename, bytecode);
}
