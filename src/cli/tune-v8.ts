import v8 from "node:v8";

/**
 * V8's defaults suit a process that runs for long. In one that ends within seconds, the optimiser's threads take the
 * cores of a small CI runner, and a regular expression is compiled twice: for the interpreter, and then natively.
 */
const FLAGS = [
  "--no-turbo-inlining",
  "--interrupt-budget=130000",
  "--no-regexp-tier-up",
  "--semi-space-growth-factor=16",
];

/** The version of V8 in Node 20. Flags come and go between versions, and V8 prints an error for one that it lacks. */
const MEASURED_VERSION = "11.3.";

export function tuneV8(): void {
  if (process.versions.v8.startsWith(MEASURED_VERSION)) v8.setFlagsFromString(FLAGS.join(" "));
}
