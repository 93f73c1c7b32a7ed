// The commands that write a commit message, the text of a pull request, or the name of a new branch.
import { listOf } from "../../base/collections.ts";
import { listedWords } from "../../base/text.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { MessageKind } from "../../ir/written.ts";
import { isKnown, pathIn } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";

function message(of: MessageKind, text: string | undefined): ProgramStep[] {
  return text === undefined || text === UNKNOWN ? [] : [{ kind: "message", message: { of, text } }];
}

/** The text of a word or an input, also where that is the content of one file: `"$(cat FILE)"`, `< FILE`. */
function textOf({ system }: ProgramCall, { text, files }: Argument): string {
  const [file, another] = (text === UNKNOWN && files?.()) || [];
  return file === undefined || another !== undefined ? text : (system.readText(file) ?? UNKNOWN);
}

/** The text of a file that an option names. `-` is the command's input. */
function textOfFile(call: ProgramCall, file: Argument): string {
  const { input = { text: UNKNOWN }, cwd } = call;
  const isInput = file.text === "-" || file.text === "/dev/stdin";
  return textOf(
    call,
    file.content ?? (isInput ? input : { text: UNKNOWN, files: () => listOf(pathIn(cwd, file.text)) }),
  );
}

function lastText(call: ProgramCall, option: string): string | undefined {
  const word = call.valuesOf(option).at(-1);
  return word && textOf(call, word);
}

function paragraphsOf(call: ProgramCall): string[] {
  return [
    ...call.valuesOf("--message").map((word) => textOf(call, word)),
    ...call
      .valuesOf("--file")
      .slice(-1)
      .map((file) => textOfFile(call, file)),
  ];
}

/** `--fixup` and `--squash` write the subject themselves. With no text given, the subject is not known. */
export function commitMessage(call: ProgramCall): ProgramStep[] {
  if (call.has("--dry-run")) return [];
  const given = paragraphsOf(call);
  const paragraphs = given.length === 0 || call.has("--fixup", "--squash") ? [UNKNOWN, ...given] : given;
  const trailers = [
    ...call.valuesOf("--trailer").map(({ text }) => text.replace(/^([\w-]+)\s*[=:]\s*/, "$1: ")),
    ...(call.has("--signoff") ? [`Signed-off-by: ${UNKNOWN}`] : []),
  ];
  return message("commit", [...paragraphs, trailers.join("\n")].join("\n\n").trimEnd());
}

/** The message of a merge follows no format, so its subject counts as unknown. */
export function mergeMessage(call: ProgramCall): ProgramStep[] {
  return message("commit", [UNKNOWN, ...paragraphsOf(call)].join("\n\n"));
}

export function pullRequestText(call: ProgramCall): ProgramStep[] {
  const file = call.valuesOf("--body-file").at(-1);
  return [
    ...message("pr_title", lastText(call, "--title")),
    ...message("pr_body", file ? textOfFile(call, file) : lastText(call, "--body")),
  ];
}

/** A branch that starts from a remote one of the same name was named by someone else. */
function branchName(call: ProgramCall, name: string | undefined): ProgramStep[] {
  const start = call.operands.at(-1)?.text;
  const isRemote = name !== undefined && isKnown(name) && [`origin/${name}`, `upstream/${name}`].includes(start ?? "");
  return isRemote ? [] : message("branch", name);
}

/** For `git switch`, `checkout` and `worktree add`. */
export function createdBranch(call: ProgramCall): ProgramStep[] {
  return branchName(call, call.valuesOf("--create", "--force-create", "-b", "-B", "--orphan").at(-1)?.text);
}

const LISTS_OR_EDITS = `--delete -D --list --all --remotes --verbose --set-upstream-to --unset-upstream --edit-description --show-current
  --contains --no-contains --merged --no-merged --points-at --sort --format`;

/** `git branch NAME`, and the new name of a branch that is moved or copied. */
export function namedBranch(call: ProgramCall): ProgramStep[] {
  if (call.has(...listedWords(LISTS_OR_EDITS))) return [];
  return branchName(call, call.operands.at(call.has("--move", "-M", "--copy", "-C") ? -1 : 0)?.text);
}

/**
 * `git push origin HEAD:NAME` names a branch. Another remote may be a fork, whose branches are named by its owner and
 * often not fetched.
 */
export function pushedBranches(call: ProgramCall): ProgramStep[] {
  const [remote, ...refspecs] = call.operands.map(({ text }) => text);
  if (remote !== "origin" || call.has("--dry-run", "--delete")) return [];
  return refspecs.flatMap((refspec) => {
    const [, source, name] =
      /^\+?(?!refs\/tags\/)([^:*+]+):(?:refs\/heads\/|(?!refs\/))(?!HEAD$)(.+)$/.exec(refspec) ?? [];
    return name === source ? [] : message("branch", name);
  });
}
