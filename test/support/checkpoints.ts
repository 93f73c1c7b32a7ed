import fs from "node:fs";
import path from "node:path";

export const create = (repo, ...args) => repo.must("checkpoint", "create", ...args).id;
export const list = (repo, ...args) => repo.must("checkpoint", "list", ...args).checkpoints;
export const restore = (repo, id, ...args) => repo.must("checkpoint", "restore", id, ...args);

/** Names have one character for each byte. */
export const rawPath = (repo, name) => Buffer.concat([Buffer.from(`${repo.dir}/`), Buffer.from(name, "latin1")]);

/** Each file, link and folder outside `.git`, with its mode and its bytes. */
export function filesIn(repo, folder = ""): Record<string, string> {
  const names = fs.readdirSync(rawPath(repo, folder), "latin1").filter((name) => name !== ".git");
  const entries = names.flatMap((base) => {
    const [name, file] = [folder + base, rawPath(repo, folder + base)];
    const stats = fs.lstatSync(file);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) return [[name, `link to ${fs.readlinkSync(file, "latin1")}`]];
    if (stats.isFile()) return [[name, `${mode} ${fs.readFileSync(file, "latin1")}`]];
    return [[`${name}/`, mode], ...Object.entries(filesIn(repo, `${name}/`))];
  });
  return Object.fromEntries(entries);
}

export function storeOf(repo) {
  const data = path.join(repo.home, ".agentkit/data");
  const [name] = fs.readdirSync(data).filter((each) => fs.existsSync(path.join(data, each, "checkpoints")));
  return path.join(data, name, "checkpoints");
}

/** The text of every object in a repository, whether or not anything leads to it. */
export const objectsIn = (repo, gitFolder) =>
  repo.git("--git-dir", gitFolder, "cat-file", "--batch-all-objects", "--batch");

/** Gives notebooks a clean filter that drops their outputs, and has git normalise line ends. */
export function addFilters(repo) {
  repo.write(".gitattributes", "* text=auto\n*.nb filter=strip\n");
  repo.git("config", "filter.strip.clean", "sed /^output/d");
}

/** Stores the working tree in the repository's own refs, as the first release did, and gives the id. */
export function firstReleaseCheckpoint(repo, label, ignored: string[] = []) {
  repo.git("add", "-A");
  const commit = repo.git("commit-tree", "-p", "HEAD", "-m", label, repo.git("write-tree").trim()).trim();
  repo.git("reset", "-q");
  const name = `main/${Date.now()}-${commit.slice(0, 10)}`;
  const record = path.join(repo.home, "ignored");
  fs.writeFileSync(record, ignored.map((each) => `${each}\0`).join(""));
  repo.git("update-ref", `refs/agentkit/ignored/${name}`, repo.git("hash-object", "-w", "--no-filters", record).trim());
  repo.git("update-ref", `refs/agentkit/checkpoints/${name}`, commit);
  return commit.slice(0, 10);
}
