import path from "node:path";
import { npmPeer, VERSIONS } from "./peers.js";
import { compiledProject, projectWith } from "./projects.js";
import { figuresOf, runForMemory } from "./timing.js";

const LOOP = path.join(import.meta.dirname, "decide-loop.js");
const RULE_COUNTS = [100, 10_000];

/** One process holds both policies, so it has one peak. */
function rowsOf(name, args, most) {
  const { stdout, peakBytes } = runForMemory({ argv: [process.execPath, LOOP, ...args], project: projectWith({}) });
  const [few, many] = JSON.parse(stdout).map((times) => ({ times }));
  return [
    { work: `${name}, 100 rules`, ...figuresOf(few) },
    { work: `${name}, 10,000 rules`, ...figuresOf({ ...many, peakBytes }, few), to: "100 rules", most },
  ];
}

export function measureDecide() {
  const folders = RULE_COUNTS.map((ruleCount) => compiledProject(ruleCount, { targets: [] }).dir);
  const cedar = `cedar-wasm ${VERSIONS["@cedar-policy/cedar-wasm"]} in process`;
  const { file, skipped } = npmPeer("@cedar-policy/cedar-wasm", "nodejs/cedar_wasm.js");
  return [
    ...rowsOf("`decide` in process, a command", ["command", ...folders], 2),
    ...rowsOf("`decide` in process, a path", ["path", ...folders], 2),
    ...(skipped ? [{ work: cedar, skipped }] : rowsOf(cedar, ["cedar", file, ...RULE_COUNTS.map(String)])),
  ];
}
