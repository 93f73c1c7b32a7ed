// Finding the sources is no command of its own. Its time is what 100,000 more files add to a compile.
import assert from "node:assert/strict";
import { coldCompileOf, projectWith } from "./projects.js";
import { policyMd } from "./rules.js";
import { figuresOf, measure, run } from "./timing.js";

const FILE_COUNT = 100_000;
const RULE_COUNT = 50;

/** Twenty files a folder, one of them Markdown. */
function fileAt(index) {
  const folder = Math.floor(index / 20);
  const name = index % 20 === 0 ? "README.md" : `module-${index}.ts`;
  return `packages/package-${folder % 100}/src/feature-${folder}/${name}`;
}

function compileAmong(fileCount) {
  const others = Array.from({ length: fileCount }, (_, index) => [fileAt(index), ""]);
  const project = projectWith({ "POLICY.md": policyMd(RULE_COUNT), ...Object.fromEntries(others) });
  run({ argv: ["git", "add", "--all"], project });
  return coldCompileOf(RULE_COUNT, project);
}

export function measureDiscovery() {
  const [alone, crowded] = [compileAmong(0), compileAmong(FILE_COUNT)];
  const listing = {
    argv: ["git", "ls-files", "-co", "--exclude-standard"],
    project: crowded.project,
    verify: (stdout) => assert.ok(stdout.split("\n").length > FILE_COUNT),
  };
  const [without, among, git] = measure(15, [alone, crowded, listing]).values();
  const added = { times: among.times.map((time, round) => time - without.times[round]) };
  return [
    { work: "`git ls-files -co --exclude-standard`, 100,000 files", ...figuresOf(git) },
    { work: "cold `compile` there, 50 rules", ...figuresOf(among, git), to: "`git ls-files`" },
    { work: "of that, finding the sources", ...figuresOf(added, git), to: "`git ls-files`", most: 3 },
  ];
}
