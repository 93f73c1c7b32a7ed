// `npm run bench [-- NAME…]`: measures us beside the peers, and prints the rows from which docs/performance.md is taken.
// Commands under test are handed to each program as text, and are never executed.
import { measureBudget } from "./budget.js";
import { measureCheckpoint } from "./checkpoint.js";
import { measureCompile } from "./compile.js";
import { measureDecide } from "./decide.js";
import { measureDiff } from "./diff.js";
import { measureDiscovery } from "./discovery.js";
import { measureFolders } from "./folders.js";
import { measureHook } from "./hook.js";
import { measureProse } from "./prose.js";
import { describeMachine, isMet, tableOf } from "./report.js";
import { measureRulesync } from "./rulesync.js";
import { measureShadow } from "./shadow.js";
import { measureWritten } from "./written.js";

/** @type {Record<string, () => import("./report.js").Row[]>} */
const BENCHMARKS = {
  compile: measureCompile,
  diff: measureDiff,
  rulesync: measureRulesync,
  hook: measureHook,
  folders: measureFolders,
  written: measureWritten,
  budget: measureBudget,
  checkpoint: measureCheckpoint,
  decide: measureDecide,
  discovery: measureDiscovery,
  prose: measureProse,
  shadow: measureShadow,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown !== undefined) {
  process.stderr.write(`there is no benchmark ${unknown}; choose from ${Object.keys(BENCHMARKS).join(", ")}\n`);
  process.exit(2);
}

const machine = describeMachine();
const rows = names.flatMap((name) => {
  process.stderr.write(`Measuring ${name}…\n`);
  return BENCHMARKS[name]();
});
process.stdout.write(`${await tableOf(rows)}\n${machine}\n`);
process.exitCode = rows.every(isMet) ? 0 : 1;
