import { once } from "../../base/collections.ts";
import { archive, clean, gitGrep, restore, stash } from "../behaviours/git-files.ts";
import { createdBranch, mergeMessage } from "../behaviours/messages.ts";
import { sendEmail } from "../behaviours/network.ts";
import { listFiles } from "../behaviours/output.ts";
import { gitApply } from "../behaviours/patches.lazy.ts";
import type { Table } from "../program.ts";
import * as does from "../behaviours/git.ts";

const HISTORY = `-p|-u|--patch -n|--max-count= --skip= --since|--after= --until|--before= --author= --committer= --grep=
  -S= -G= -L= -O= -U|--unified=? -M=? -C=? -B=? --diff-filter= --date= --output=write -w|--ignore-all-space
  --cached|--staged`;
const MERGING = "-s|--strategy= -X|--strategy-option= -S|--gpg-sign=? -q|--quiet -v|--verbose";
const FETCHING = `-f|--force -p|--prune -t|--tags -j|--jobs= --depth= --deepen= --shallow-since= --filter=
  -o|--server-option= --upload-pack= -q|--quiet -v|--verbose`;
const PATCHING = "-p|--patch -U|--unified= --inter-hunk-context= --pathspec-from-file=read";
const REFS = "--contains= --no-contains= --merged= --no-merged= --points-at= --sort= --format=";

const GIT_COMMANDS = once((): Table => ({
  "add|stage": {
    usage: `-A|--all|--no-ignore-removal -u|--update -f|--force -n|--dry-run -p|--patch -i|--interactive -e|--edit
      -N|--intent-to-add -v|--verbose --chmod= --pathspec-from-file=read +prefixes`,
    does: does.add,
  },
  am: { usage: "-3|--3way -s|--signoff -p= --directory= --exclude= --include= <read>...", does: gitApply },
  apply: {
    usage: "-3|--3way -R|--reverse -p= -C= --directory= --exclude= --include= --whitespace= <read>...",
    does: gitApply,
  },
  archive: { usage: "-o|--output=write --format= --prefix= --remote= -l|--list", does: archive },
  bisect: { commands: { run: "<command>" } },
  "blame|annotate": "-L= -S= --ignore-rev= --ignore-revs-file= --date= --since= <read>...",
  branch: {
    usage: `-d|--delete -D -f|--force -m|--move -M -c|--copy -C -a|--all -r|--remotes -l|--list -v|--verbose
      -u|--set-upstream-to= -t|--track ${REFS} +prefixes`,
    does: does.branch,
    implies: does.impliedByBranch,
  },
  "cat-file": { does: does.show },
  checkout: {
    usage: `-b= -B= --orphan= -f|--force -d|--detach -m|--merge -t|--track -q|--quiet --conflict= -2|--ours -3|--theirs
      ${PATCHING} +prefixes`,
    does: does.checkout,
  },
  "checkout-index": "-f|--force -a|--all --prefix=",
  "cherry-pick": `-n|--no-commit -e|--edit -m|--mainline= ${MERGING} -s|--signoff`,
  clean: { usage: "-f|--force -n|--dry-run -i|--interactive -q|--quiet -e|--exclude= +prefixes", does: clean },
  clone: `-b|--branch= -o|--origin= -c|--config= -u|--upload-pack= -j|--jobs= --depth= --filter= --reference=
    --template= --separate-git-dir= --shallow-since= -n|--no-checkout -q|--quiet --recurse-submodules|--recursive
    <repository> <write>`,
  commit: {
    usage: `-m|--message= -F|--file=read -a|--all -n|--no-verify --no-verbose --verify --amend --no-edit -e|--edit
      -s|--signoff -S|--gpg-sign=? --no-gpg-sign -u|--untracked-files=? -C|--reuse-message= -c|--reedit-message=
      --fixup= --squash= --author= --date= --cleanup= --trailer= -t|--template=read -p|--patch -i|--include -o|--only
      -q|--quiet -v|--verbose --allow-empty --allow-empty-message --dry-run --pathspec-from-file=read +prefixes`,
    does: does.commit,
  },
  config: "-f|--file= --blob= -t|--type= --default= --comment= -l|--list -e|--edit",
  describe: "--match= --exclude= --candidates=",
  diff: { usage: HISTORY, does: does.show },
  fetch: `${FETCHING} -n|--no-tags -a|--append <repository>`,
  "filter-branch": `-f|--force -d= --env-filter= --tree-filter= --index-filter= --msg-filter= --commit-filter=
    --tag-name-filter= --subdirectory-filter=`,
  "for-each-ref": `${REFS} --count=`,
  "format-patch": "-o|--output-directory=write -v|--reroll-count= --to= --cc= --base=",
  grep: {
    usage: `-e=expression -f=expression-file -A|--after-context= -B|--before-context= -C|--context= -m|--max-count=
      --max-depth= -i|--ignore-case -n|--line-number -l|--files-with-matches|--name-only -L|--files-without-match
      -c|--count -q|--quiet -v|--invert-match -w|--word-regexp -E|--extended-regexp -F|--fixed-strings
      -P|--perl-regexp <expression> <_>...`,
    does: gitGrep,
  },
  init: "-b|--initial-branch= --template= --separate-git-dir= -q|--quiet",
  log: { usage: HISTORY, does: does.log },
  "ls-files": {
    usage: "-x|--exclude= -X|--exclude-from= -o|--others -m|--modified -c|--cached -i|--ignored",
    does: listFiles,
  },
  "ls-remote": "--sort= --upload-pack= <repository>",
  merge: { usage: `-m|--message= -F|--file=read -e|--edit -n|--no-stat ${MERGING}`, does: mergeMessage },
  mv: { usage: "-f|--force -n|--dry-run -v|--verbose", does: does.gitMove },
  notes: "-m|--message= -F|--file=read -f|--force --ref=",
  pull: `-r|--rebase ${MERGING} ${FETCHING} <repository>`,
  push: {
    usage: `-f|--force --force-with-lease --force-if-includes -u|--set-upstream -d|--delete -n|--dry-run --no-verify
      --no-verbose --all|--branches --mirror --tags --follow-tags --prune -o|--push-option= --repo=
      --receive-pack|--exec= --recurse-submodules= -q|--quiet -v|--verbose +prefixes`,
    does: does.push,
    implies: does.impliedByPush,
  },
  rebase: `-i|--interactive --onto= -x|--exec=script -f|--force-rebase -r|--rebase-merges -m|--merge -C= ${MERGING}`,
  remote: { usage: "-v|--verbose", commands: { add: "-t= -m=", "remove|rm": "" } },
  reset: `--hard --soft --mixed --merge --keep -q|--quiet ${PATCHING} +prefixes`,
  restore: {
    usage: `-s|--source= -S|--staged -W|--worktree -2|--ours -3|--theirs -q|--quiet ${PATCHING} +prefixes`,
    does: restore,
  },
  reflog: { usage: HISTORY, commands: { expire: "-n|--dry-run", delete: "-n|--dry-run" } },
  prune: "-n|--dry-run --expire=",
  "rev-list": HISTORY,
  "rev-parse": { does: does.revParse },
  revert: `-n|--no-commit -e|--edit -m|--mainline= ${MERGING} -s|--signoff`,
  rm: { usage: "-f|--force -n|--dry-run --cached -q|--quiet +prefixes", does: does.gitRemove },
  "send-email": { usage: "--to= --cc= --bcc= --from= --subject= +open", does: sendEmail },
  show: { usage: HISTORY, does: does.show },
  stash: {
    usage: "-m|--message= -u|--include-untracked -a|--all -k|--keep-index -p|--patch -S|--staged -q|--quiet",
    commands: { push: "", save: "" },
    does: stash,
  },
  status: "-s|--short -b|--branch -u|--untracked-files=? -v|--verbose",
  submodule: {
    usage: "-b|--branch= -f|--force -j|--jobs= --depth= --name= +prefixes",
    commands: { foreach: "<script>", add: "<repository> <write>" },
  },
  switch: {
    usage: `-c|--create= -C|--force-create= --orphan= -f|--force|--discard-changes -d|--detach -m|--merge
      -t|--track -q|--quiet --conflict= +prefixes`,
    does: does.switchBranch,
  },
  "symbolic-ref": { usage: "-m= -q|--quiet", does: does.symbolicRef },
  tag: `-a|--annotate -d|--delete -f|--force -l|--list -s|--sign -m|--message= -F|--file=read -u|--local-user= -n=?
    ${REFS}`,
  "update-ref": "-m= -d",
  worktree: {
    usage: "-b= -B= -f|--force -d|--detach --reason= --expire= +prefixes",
    commands: { add: { usage: "<write>", does: createdBranch } },
  },
}));

export const GIT = once((): Table => ({
  git: {
    usage: "-C=cd -c= --git-dir= --work-tree= --namespace= --config-env= -P|--no-pager --bare +own-options",
    commands: GIT_COMMANDS(),
    does: does.git,
  },
}));
