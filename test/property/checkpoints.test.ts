import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createCheckpoint, restoreCheckpoint } from "../../src/controls/checkpoints/checkpoints.lazy.ts";
import { addFilters, filesIn, rawPath } from "../support/checkpoints.ts";
import { useEnvironment } from "../support/environment.ts";
import { project } from "../support/project.ts";

const RUNS = Number(process.env.RUNS ?? 30);

// Few names, so that a run often meets what is there, and puts a folder where a file was. Only Linux takes any bytes.
const ODD = process.platform === "linux" ? ["caf\xE9", ':(glob)*\n"\\'] : ["- [x]"];
const name = fc
  .array(fc.constantFrom("a", "b.nb", "c.log", "out", ...ODD), { minLength: 1, maxLength: 3, size: "xsmall" })
  .map((segments) => segments.join("/"));
const text = fc.constantFrom("", "one\n", "two\n", "a\r\nb\n", "cell\noutput 1\n", "cell\noutput 2\n", "\0\xFF$Id$");
const rules = fc.subarray(["*.log", "out/", "/a", "!c.log", "b.nb"]).map((lines) => lines.join("\n"));

const step = fc.oneof(
  { weight: 5, arbitrary: fc.record({ name, text, mode: fc.constantFrom(0o644, 0o644, 0o600, 0o755, 0o444, 0o660) }) },
  {
    weight: 2,
    arbitrary: fc.record({ name: fc.constantFrom(".gitignore", ".gitignore", "a/.gitignore"), text: rules }),
  },
  fc.record({ name, link: fc.constantFrom("a", "..", "nowhere") }),
  fc.record({ name, folder: fc.constantFrom(0o755, 0o700, 0o770) }),
  fc.record({ name, chmod: fc.constantFrom(0o700, 0o750) }),
  fc.record({ name: fc.oneof(name, fc.constant(".gitignore")), remove: fc.constant(true) }),
);
const steps = fc.array(step, { maxLength: 10, size: "max" });

function apply(repo, each) {
  const statsOf = (file) => fs.lstatSync(rawPath(repo, file), { throwIfNoEntry: false });
  const segments = each.name.split("/");
  for (let depth = 1; depth < segments.length; depth += 1) {
    const folder = segments.slice(0, depth).join("/");
    if (statsOf(folder)?.isDirectory()) continue;
    if (statsOf(folder)) fs.unlinkSync(rawPath(repo, folder));
    fs.mkdirSync(rawPath(repo, folder));
  }
  const [file, found] = [rawPath(repo, each.name), statsOf(each.name)];
  if (each.chmod) return found && !found.isSymbolicLink() && fs.chmodSync(file, each.chmod);
  fs.rmSync(file, { recursive: true, force: true });
  if (each.link) fs.symlinkSync(each.link, file);
  if (each.folder) fs.mkdirSync(file);
  if (each.text !== undefined) fs.writeFileSync(file, each.text, "latin1");
  return (each.mode ?? each.folder) && fs.chmodSync(file, each.mode ?? each.folder);
}

/** By git's own account, what is ignored while the tree `tracked` is the index. It gives other bytes than ASCII in octal. */
function ignoredIn(repo, tracked) {
  const index = repo.git("write-tree").trim();
  repo.git("read-tree", tracked);
  // Git would not list an ignored folder that has taken the name of a tracked file.
  repo.git("add", "--update");
  const rows = repo.git("status", "--porcelain", "--ignored=matching", "--untracked-files=all").split("\n");
  repo.git("read-tree", index);
  const unquoted = (quoted) =>
    quoted.slice(1, -1).replace(/\\(\d{3}|.)/g, (_, code) => {
      if (code.length === 3) return String.fromCharCode(parseInt(code, 8));
      return code === "n" ? "\n" : code;
    });
  const names = rows.filter((row) => row.startsWith("!! ")).map((row) => row.slice(3));
  return names.map((each) => (each.startsWith('"') ? unquoted(each) : each));
}

const isWithin = (outer, inner) => `${inner}/`.startsWith(`${outer.replace(/\/$/, "")}/`);

/** Less what is ignored, and less the folders and files whose place an ignored one holds. */
const without = (ignored, files) =>
  Object.entries(files).filter(([file]) => !ignored.some((each) => isWithin(each, file) || isWithin(file, each)));

test("a restore gives back the first tree byte for byte, and its undo the second", () => {
  useEnvironment(project().env);
  fc.assert(
    fc.property(steps, steps, steps, fc.boolean(), (committed, uncommitted, run, runCommits) => {
      const repo = project();
      addFilters(repo);
      for (const each of committed) apply(repo, each);
      // A snapshot builds on the one before.
      createCheckpoint(repo.dir, "");
      repo.commit();
      for (const each of uncommitted) apply(repo, each);
      const tracked = repo.git("write-tree").trim();
      const [first, ignoredAtFirst] = [filesIn(repo), ignoredIn(repo, tracked)];
      const { id } = createCheckpoint(repo.dir, "");

      for (const each of run) apply(repo, each);
      if (runCommits) repo.commit();
      const second = filesIn(repo);
      const { undo } = restoreCheckpoint(repo.dir, id);
      const restored = filesIn(repo);

      // What the first tree's rules ignore is left as the run left it. A commit by the run changes nothing in that.
      const ignored = [...ignoredAtFirst, ...ignoredIn(repo, tracked)];
      expect(Object.fromEntries(without(ignored, restored))).toEqual(Object.fromEntries(without(ignored, first)));

      restoreCheckpoint(repo.dir, undo);
      expect(filesIn(repo)).toEqual(second);
    }),
    { numRuns: RUNS, endOnFailure: true },
  );
}, 600_000);
