import fs from "node:fs";
import { createRequire } from "node:module";
import v8 from "node:v8";

/** Compiles a bundle for the Node that runs the build. It uses the built loader, which must see the same source. */
export function writeBytecode(bundle) {
  const built = createRequire(import.meta.url)("../../dist/io.bytecode.cjs");
  const { bytecodeFileOf, scriptOf } = built["src/io/bytecode.lazy.ts"]();
  // V8 would compile each function only at its first call.
  v8.setFlagsFromString("--no-lazy");
  const script = scriptOf(bundle);
  // Bytecode records V8's flags, and is refused under any others.
  v8.setFlagsFromString("--lazy");
  fs.writeFileSync(bytecodeFileOf(bundle), script.createCachedData());
}
