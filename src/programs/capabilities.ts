import { listedWords } from "../base/text.ts";

interface KnownCapability {
  readonly name: string;
  readonly inputs: readonly string[];
  readonly description: string;
}

const GIT_SUBCOMMANDS = `add am apply archive bisect blame branch bundle cat-file check-ignore checkout-index cherry
  cherry-pick clean clone commit commit-tree config count-objects credential describe diff diff-tree difftool
  fast-export fast-import fetch filter-branch filter-repo for-each-ref format-patch fsck gc grep hash-object help
  init lfs log ls-files ls-remote ls-tree maintenance merge merge-base merge-tree mergetool mv name-rev notes prune
  pull range-diff read-tree rebase reflog remote repack replace rerere reset restore rev-list rev-parse revert rm
  send-email shortlog show show-ref sparse-checkout stash status submodule subtree switch symbolic-ref tag
  update-index update-ref verify-commit verify-tag version worktree write-tree`;

/** The capabilities that commands and paths carry. Applications and tool calls bring further ones. */
export const KNOWN_CAPABILITIES: readonly KnownCapability[] = [
  { name: "shell.run", inputs: ["argv", "command"], description: "Runs a command" },
  { name: "file.read", inputs: ["path", "outside_project", "only"], description: "Reads a file" },
  { name: "file.write", inputs: ["path", "outside_project", "only"], description: "Writes, moves or deletes a file" },
  { name: "folder.delete", inputs: ["place"], description: "Deletes or empties a folder" },
  {
    name: "db.query",
    inputs: ["sql", "operation", "unbounded"],
    description: "Runs SQL through a database client, once for each statement",
  },
  { name: "db.command", inputs: ["operation", "unbounded"], description: "Runs a command of Redis or MongoDB" },
  { name: "cloud.delete", inputs: ["program"], description: "Deletes a cloud resource or stored objects" },
  { name: "net.fetch", inputs: ["url", "host"], description: "Requests a URL" },
  { name: "package.install", inputs: ["name"], description: "Installs a named package" },
  { name: "email.send", inputs: [], description: "Sends email" },
  {
    name: "system.delete_root",
    inputs: [],
    description: "Deletes the root, home or a system folder, or changes the permissions of all in it",
  },
  { name: "system.format_disk", inputs: [], description: "Formats, wipes or repartitions a disk" },
  { name: "system.overwrite_disk", inputs: [], description: "Writes straight to a block device" },
  { name: "policy.approve", inputs: [], description: "Runs `policy approve`" },
  { name: "policy.change", inputs: [], description: "Runs a `policy` command that changes the policy" },
  { name: "git.push", inputs: ["branch"], description: "Runs `git push`, once for each destination" },
  { name: "git.checkout", inputs: ["discards", "temporary"], description: "Runs `git checkout`" },
  ...listedWords(GIT_SUBCOMMANDS).map((name) => ({
    name: `git.${name}`,
    inputs: [],
    description: `Runs \`git ${name}\``,
  })),
];
