// Writes V8's bytecode for the compiler's bundle. Loading bytecode costs time too, so it covers only the functions that
// a training run calls. V8 compiles any other from its source, at its first call.
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import v8 from "node:v8";

const BUNDLE = path.resolve("dist/compiler.cjs");
const TRAINING = "src/build/training.md";
const COMMANDS = [["compile"], ["adopt", "--all"], ["sync", "--check"]];

const require = createRequire(BUNDLE);
// The built loader is used, since V8 must see the same source text later.
const { bytecodeFileOf, runBundle } = require(path.resolve("dist/io.bytecode.cjs"))["src/io/bytecode.lazy.ts"]();
const script = runBundle(BUNDLE);
const { runProgram } = require(BUNDLE)["src/cli/program.lazy.ts"]();
// Bytecode records V8's flags, and is refused under any others. The program changes them only after it has loaded.
v8.setFlagsFromString = () => {};

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "policy-build-"));
process.env.AGENTKIT_HOME = path.join(scratch, "home");
try {
  const project = path.join(scratch, "project");
  fs.cpSync(TRAINING, path.join(project, "POLICY.md"));
  // A command that fails, as under a broken `org` policy, only leaves less bytecode.
  for (const command of COMMANDS) await runProgram([...command, "--dir", project]);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
fs.writeFileSync(bytecodeFileOf(BUNDLE), script.createCachedData());
