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

export function scriptOf(filename: string, cachedData?: Buffer): vm.Script {
  const source = `(function (module, require, exports, __dirname) {${fs.readFileSync(filename, "utf8")}\n})`;
  return new vm.Script(source, { filename, cachedData });
}

/** Puts the bundle in Node's module cache. Under another Node than the build's, it is left for `require` to compile. */
export function loadFromBytecode(name: string): void {
  const filename = path.join(__dirname, `${name}.cjs`);
  const bytecode = attempt(() => fs.readFileSync(bytecodeFileOf(filename)));
  if (!bytecode) return;
  const module = Object.assign(new Module(filename), { filename, loaded: true });
  scriptOf(filename, bytecode).runInThisContext()(module, require, module.exports, __dirname);
  require.cache[filename] = module;
}
