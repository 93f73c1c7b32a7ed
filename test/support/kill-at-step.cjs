// Loaded before the program with `--require`. It kills the process in the middle of its KILL_AT-th step, where a step
// is a write, of which half gets through, or a copy, a change of mode, a rename, a deletion or a call to git, which does not happen.
const childProcess = require("node:child_process");
const fs = require("node:fs");

let stepsLeft = Number(process.env.KILL_AT);

const GIT_QUERIES = [
  "cat-file",
  "check-ignore",
  "diff-files",
  "for-each-ref",
  "ls-files",
  "ls-tree",
  "rev-parse",
  "status",
];

/** A kill while printing, or before a query to git, leaves the same files as a kill before the next step. */
function changesNothing(target, args) {
  return (
    target === 1 ||
    target === 2 ||
    (target === "git" && args.some((word) => GIT_QUERIES.includes(word)))
  );
}

function watch(owner, name, partOf) {
  const real = owner[name];
  owner[name] = (...args) => {
    if (changesNothing(...args) || (stepsLeft -= 1) !== 0) return real(...args);
    partOf?.(real, ...args);
    return process.kill(process.pid, "SIGKILL");
  };
}

const writeHalf = (write, target, data) =>
  write(target, Buffer.from(data).subarray(0, data.length >> 1));

watch(fs, "writeSync", writeHalf);
watch(fs, "writeFileSync", writeHalf);
for (const name of [
  "copyFileSync",
  "symlinkSync",
  "chmodSync",
  "renameSync",
  "rmSync",
  "rmdirSync",
])
  watch(fs, name);
watch(childProcess, "spawnSync");
