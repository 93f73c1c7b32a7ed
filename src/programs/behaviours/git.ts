import { commitMessage, createdBranch, namedBranch, pushedBranches } from "./messages.ts";
import { baseName, folderName } from "../../base/paths.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import type { GitSelection } from "../../ir/system.ts";
import { isScratchFolder } from "../deletion.ts";
import { capability, isKnown, pathIn, repositoryOf, textsOf, touchedPaths, pathEffects } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";
import { namedPaths, removeTracked, restoreSteps } from "./git-files.ts";
import { move } from "./transfers.ts";
import { outputSteps } from "./output.ts";

function currentBranch({ cwd, system }: ProgramCall): string | undefined {
  return cwd.known ? system.branch(cwd.path) : undefined;
}

/** An alias that the command itself defines, as in `git -c alias.p=push p`. */
function aliasSteps(call: ProgramCall, name: Argument): ProgramStep[] {
  const key = `alias.${name.text}=`;
  const meaning = call
    .valuesOf("-c")
    .findLast(({ text }) => text.startsWith(key))
    ?.text.slice(key.length);
  if (meaning === undefined) return [];
  const script = `${meaning.startsWith("!") ? meaning.slice(1) : `git ${meaning}`} "$@"`;
  return [{ kind: "script", words: [{ text: script }], parameters: call.argv.slice(call.argv.indexOf(name) + 1) }];
}

/** The input that marks a command in a throwaway repository, such as a clone in `/tmp`. */
function temporaryInput(call: ProgramCall): { temporary?: true } {
  const folder = call.cwd.known ? call.cwd.path : call.cwd.partial;
  const isTemporary =
    folder !== undefined && !call.has("--git-dir", "--work-tree") && isScratchFolder(call.system, folder);
  return isTemporary ? { temporary: true } : {};
}

export function git(call: ProgramCall): ProgramStep[] {
  const [listed] = call.subcommand;
  // These two give their capability themselves, with its inputs.
  if (listed === "push" || listed === "checkout") return [];
  if (listed !== undefined) return [capability(`git.${listed}`, temporaryInput(call))];
  const [name] = call.operands;
  return name && isKnown(name.text)
    ? [capability(`git.${name.text}`, temporaryInput(call)), ...aliasSteps(call, name)]
    : [];
}

function withoutPrefix(text: string, ...prefixes: readonly string[]): string {
  return text.slice(prefixes.find((prefix) => text.startsWith(prefix))?.length);
}

function destinationOf(call: ProgramCall, refspec: string): string | undefined {
  const ref = withoutPrefix(refspec.slice(refspec.lastIndexOf(":") + 1), "+");
  if (ref === "HEAD" || ref === "@") return currentBranch(call);
  return ref !== "" && isKnown(ref) && !ref.includes("*") ? withoutPrefix(ref, "refs/heads/", "heads/") : undefined;
}

function destinationsOf(call: ProgramCall): (string | undefined)[] {
  const refspecs = call.operands.slice(1).map(({ text }) => text);
  if (call.has("--all", "--mirror")) return [undefined];
  if (refspecs[0] === "tag") return [`refs/tags/${refspecs[1] ?? ""}`].map((ref) => destinationOf(call, ref));
  if (refspecs.length > 0) return refspecs.map((refspec) => destinationOf(call, refspec));
  return [call.has("--tags") ? "refs/tags/*" : currentBranch(call)];
}

export function push(call: ProgramCall): ProgramStep[] {
  const pushes = destinationsOf(call).map((branch) => capability("git.push", branch === undefined ? {} : { branch }));
  return [...pushes, ...pushedBranches(call)];
}

function selectionSteps(call: ProgramCall, reach: GitSelection["reach"]): ProgramStep[] {
  if (call.has("--dry-run")) return [];
  const { cwd, system, operands } = call;
  const pathspecs = operands.flatMap(textsOf).filter(isKnown);
  const canAsk = cwd.known && (operands.length === 0 || pathspecs.length > 0);
  const selection = { cwd: cwd.path, reach, pathspecs };
  const taken = canAsk ? system.gitWouldTake(selection) : [];
  // The shell's `*` also names what git ignores, and git leaves that out.
  const named = namedPaths(operands).filter(({ matches }) => !matches || reach === "ignored" || taken.length === 0);
  const paths = new Set([...touchedPaths(cwd, named), ...taken]);
  const commits = Array.from(paths, (path): ProgramStep => ({
    kind: "path",
    access: "commit",
    path,
    recursive: false,
  }));
  return canAsk ? [{ kind: "git-selection", selection }, ...commits] : commits;
}

export function add(call: ProgramCall): ProgramStep[] {
  if (call.operands.length === 0 && !call.has("--all", "--update", "--patch", "--interactive", "--pathspec-from-file"))
    return [];
  if (call.has("--update", "--patch")) return selectionSteps(call, "tracked");
  return selectionSteps(call, call.has("--force") ? "ignored" : "untracked");
}

export function commit(call: ProgramCall): ProgramStep[] {
  const own = selectionSteps(call, call.has("--all", "--patch") || call.operands.length > 0 ? "tracked" : "staged");
  const included = call.has("--include") ? selectionSteps({ ...call, operands: [] }, "staged") : [];
  return [...own, ...included, ...commitMessage(call)];
}

export function gitRemove(call: ProgramCall): ProgramStep[] {
  return call.has("--cached", "--dry-run") ? [] : removeTracked(call);
}

export function gitMove(call: ProgramCall): ProgramStep[] {
  return call.has("--dry-run") ? [] : move(call);
}

export function switchBranch(call: ProgramCall): ProgramStep[] {
  const [created] = call.valuesOf("--create", "--force-create", "-b", "-B", "--orphan");
  const name = (created ?? call.operands[0])?.text;
  if (name === undefined) return [];
  const isPlain = isKnown(name) && !/[@~^]/.test(name) && !call.has("--detach") && (created || !call.has("--track"));
  return [{ kind: "switch-branch", branch: isPlain ? name : UNKNOWN }, ...createdBranch(call)];
}

/** No branch has such a name: a dotfile, a folder, or a pathspec with magic or a wildcard. */
const ONLY_A_PATH = /(?:^|\/)\.|\/$|^:|\*/;
const FILE_EXTENSION = /\.(?!x$)[a-z]{1,7}$/;

/** Git takes a name for a revision if it is one, so a branch `docs` hides the folder `docs`. */
function namesFile({ cwd, system }: ProgramCall, word: Argument): boolean {
  const [text = word.text] = word.text === UNKNOWN ? textsOf(word) : [];
  if (ONLY_A_PATH.test(text)) return true;
  const path = pathIn(cwd, text);
  if (path === undefined) return FILE_EXTENSION.test(text);
  const exists = system.namesIn(folderName(path) || "/")?.includes(baseName(path));
  if (exists && system.namesIn(path) === undefined) return true;
  // A file that is to be brought back is gone, and only its name tells it from a branch.
  if (!exists && !FILE_EXTENSION.test(text)) return false;
  return system.gitWouldRestore({ cwd: cwd.path, revision: text, pathspecs: [text], deletes: false }) === undefined;
}

/** The first operand is a branch, unless it comes after `--` or is a file. */
export function checkout(call: ProgramCall): ProgramStep[] {
  const { argv, operands } = call;
  const dashes = argv.findIndex(({ text }) => text === "--");
  const startsWithFile = (): boolean => !call.has("-b", "-B") && !!operands[0] && namesFile(call, operands[0]);
  const files = dashes >= 0 ? argv.slice(dashes + 1) : operands.slice(startsWithFile() ? 0 : 1);
  const revision = operands.slice(0, 1).find((word) => !files.includes(word));
  const takesPaths = files.length > 0 || call.has("--pathspec-from-file");
  const discards = takesPaths && !call.has("--ours", "--theirs", "--help", "-h");
  return [
    capability("git.checkout", { discards, ...temporaryInput(call) }),
    ...(takesPaths ? restoreSteps(call, files, revision, call.has("--no-overlay")) : switchBranch(call)),
  ];
}

/** Commands that print what files hold, also as `HEAD:path`. */
export function show(call: ProgramCall): ProgramStep[] {
  if (call.has("--stat", "--name-only", "--name-status", "--numstat", "--quiet")) return [];
  const files = call.operands
    .filter(({ text }) => !/^:[!^(]/.test(text))
    .map((word) => (word.text.includes(":") ? { text: word.text.slice(word.text.indexOf(":") + 1) } : word));
  return pathEffects("read", call.cwd, files);
}

export function log(call: ProgramCall): ProgramStep[] {
  return call.has("--patch") ? show(call) : [];
}

function branchOutput(call: ProgramCall): ProgramStep[] {
  const branch = currentBranch(call);
  return branch === undefined ? [] : outputSteps({ text: branch });
}

export function branch(call: ProgramCall): ProgramStep[] {
  return call.has("--show-current") ? branchOutput(call) : namedBranch(call);
}

export function symbolicRef(call: ProgramCall): ProgramStep[] {
  return call.has("--short") && call.operands.at(-1)?.text === "HEAD" ? branchOutput(call) : [];
}

export function revParse(call: ProgramCall): ProgramStep[] {
  const { cwd, system, operands } = call;
  if (call.has("--abbrev-ref") && operands.length === 1 && operands[0]?.text === "HEAD") return branchOutput(call);
  const top = call.has("--show-toplevel") && cwd.known ? repositoryOf(system, cwd.path) : undefined;
  return top === undefined ? [] : outputSteps({ text: top });
}

/** The flags of `git push` that a refspec or another flag implies. */
export function impliedByPush(word: string): string[] {
  if (word === "--mirror") return ["--force", "--delete"];
  if (word.startsWith("+")) return ["--force"];
  return word === "--prune" || (word.startsWith(":") && word !== ":") ? ["--delete"] : [];
}

/** `git branch --delete --force` is `git branch -D`. */
export function impliedByBranch(word: string, has: (flag: string) => boolean): string[] {
  return word.startsWith("-") && has("--delete") && has("--force") ? ["-D"] : [];
}
