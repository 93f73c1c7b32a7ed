// Finding the sources is no command of its own. Its time is what 100,000 more files add to a compile.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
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

function repositoryOf(fileCount) {
  const project = projectWith(Object.fromEntries(Array.from({ length: fileCount }, (_, index) => [fileAt(index), ""])));
  run({ argv: ["git", "add", "--all"], project });
  return project;
}

function compileIn(project, settings) {
  const task = coldCompileOf(RULE_COUNT, project);
  const before = () => {
    task.before();
    fs.writeFileSync(path.join(project.dir, "POLICY.md"), policyMd(RULE_COUNT, settings));
  };
  return { ...task, before };
}

export function measureDiscovery() {
  const [empty, crowded] = [repositoryOf(0), repositoryOf(FILE_COUNT)];
  const listing = {
    argv: ["git", "ls-files", "-co", "--exclude-standard"],
    project: crowded,
    verify: (stdout) => assert.ok(stdout.split("\n").length > FILE_COUNT),
  };
  const sources = ["AGENTS.md", "docs/**/*.md", "**/*.rules.md"];
  const tasks = [listing, compileIn(empty), compileIn(crowded), compileIn(crowded, { sources })];
  const [git, alone, usual, chosen] = measure(15, tasks).values();
  const added = ({ times }) => figuresOf({ times: times.map((time, round) => time - alone.times[round]) }, git);
  const to = "`git ls-files`";
  return [
    { work: "`git ls-files -co --exclude-standard`, 100,000 files", ...figuresOf(git) },
    { work: "cold `compile` there, 50 rules", ...figuresOf(usual, git), to },
    { work: "of that, finding the sources", ...added(usual), to, most: 3 },
    { work: "the same with three `sources` patterns", ...added(chosen), to, most: 3 },
  ];
}
