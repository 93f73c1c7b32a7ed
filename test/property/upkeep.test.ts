// After any series of ordinary events and a sync, each rule still binds where its folder is now, or its loss was named.
import fs from "node:fs";
import fc from "fast-check";
import * as prettier from "prettier";
import { expect, test } from "vitest";
import { projectFilesAt } from "../../src/io/project-files.ts";
import { readStoredPolicy } from "../../src/workspace/load/stored-policy.ts";
import { adopt, sync } from "../../src/workspace/commands/sync.lazy.ts";
import { useEnvironment } from "../support/environment.ts";
import { decider } from "../support/policy.ts";
import { policyMd, project } from "../support/project.ts";

const FOLDERS = ["a", "b"];

/** Each folder declares one rule, has one adopted, and holds the files that a rule of the root protects. */
function startingFiles() {
  const rules = FOLDERS.map((name) => ({ id: `gen-${name}`, paths: [`${name}/gen/`], action: "block" }));
  const own = FOLDERS.flatMap((name) => [
    [`${name}/POLICY.md`, policyMd({ rules: [{ id: "out", paths: ["out/"], action: "block" }] })],
    [`${name}/CLAUDE.md`, `Never edit \`dist-${name}/\`.\n`],
    [`${name}/gen/file.txt`, `the output of ${name}\n`],
  ]);
  return { "POLICY.md": policyMd({ rules }), ...Object.fromEntries(own) };
}

/** Each takes the repository, the state of one folder, and a number that no other event has. */
const EVENTS = {
  reword(repo, { path }) {
    if (repo.has(`${path}/CLAUDE.md`))
      repo.edit(`${path}/CLAUDE.md`, /Never|Do not/, (word) => (word === "Never" ? "Do not" : "Never"));
  },
  move(repo, folder, step) {
    repo.git("mv", folder.path, `moved${step}`);
    folder.path = `moved${step}`;
  },
  rename(repo, folder, step) {
    repo.git("mv", `${folder.path}/${folder.gen}`, `${folder.path}/gen${step}`);
    folder.gen = `gen${step}`;
  },
  async format(repo, { path }) {
    for (const filepath of [".agentkit/policy.yaml", "AGENTS.md", `${path}/POLICY.md`].filter(repo.has)) {
      repo.write(
        filepath,
        await prettier.format(repo.read(filepath), {
          filepath,
          singleQuote: true,
          printWidth: 40,
          proseWrap: "always",
        }),
      );
    }
  },
  deletePolicy: (repo, { path }) => repo.git("rm", "-qf", `${path}/POLICY.md`),
  deleteInstructions: (repo, { path }) => repo.git("rm", "-qf", `${path}/CLAUDE.md`),
  sparse: (repo) => repo.git("sparse-checkout", "set", ".agentkit"),
  async merge(repo, _, step, added) {
    for (const side of ["theirs", "ours"]) {
      repo.git("switch", "-qC", side, "main");
      repo.write(`.claude/rules/${side}${step}.md`, `Never edit \`new-${step}-${side}/\`.\n`);
      await adopt(repo.dir, {});
      repo.commit();
      added.push(`new-${step}-${side}/x`);
    }
    repo.git("switch", "-qC", "main", "ours");
    repo.git("merge", "--no-commit", "theirs");
  },
};

test("no rule is lost in silence", async () => {
  const event = fc.tuple(fc.constantFrom(...Object.keys(EVENTS)), fc.nat(FOLDERS.length - 1));
  const property = fc.asyncProperty(fc.array(event, { minLength: 3, maxLength: 5 }), async (events) => {
    const repo = project(startingFiles());
    useEnvironment(repo.env);
    await adopt(repo.dir, {});
    repo.commit();
    const folders = FOLDERS.map((name) => ({ name, path: name, gen: "gen" }));
    const [added, named] = [[], new Set()];

    for (const [step, [name, at]] of events.entries()) {
      await EVENTS[name](repo, folders[at], step, added);
      const { diagnostics, removed, stale } = await sync(repo.dir, {});
      expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
      for (const each of removed) named.add(each.name);

      const decide = decider(readStoredPolicy(fs.readFileSync(repo.at(".agentkit/policy.yaml"))));
      const binds = (path) => decide({ path }).outcome === "block";
      const isStale = (id) => stale.some(({ rule }) => rule.endsWith(id));
      const has = projectFilesAt(repo.dir).has;
      for (const { name: own, path, gen } of folders) {
        expect(
          binds(`${path}/out/x`) || (!has(`${path}/POLICY.md`) && [...named].some((id) => id.endsWith(":out"))),
        ).toBe(true);
        expect(binds(`${path}/dist-${own}/x`) || (!has(`${path}/CLAUDE.md`) && isStale(`protect-dist-${own}`))).toBe(
          true,
        );
        expect(binds(`${path}/${gen}/file.txt`) || isStale(`gen-${own}`)).toBe(true);
      }
      expect(added.filter((path) => !binds(path))).toEqual([]);
      repo.git("sparse-checkout", "disable");
      repo.commit();
    }
  });
  await fc.assert(property, { numRuns: 12 });
});
