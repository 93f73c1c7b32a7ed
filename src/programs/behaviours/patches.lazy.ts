// Programs that apply a patch, which may be written into the script or lie in a file.

import { joinPath } from "../../base/paths.ts";
import { UNKNOWN_PART } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { exclusionFilter, WHOLE_PATHS } from "../exclusions.ts";
import { diffFiles, type PatchedFile, patchFiles } from "../patch.ts";
import { isKnown, repositoryOf, touchedPaths, pathEffects } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";

const UNKNOWN_PATCH: ProgramStep = { kind: "unresolved", cause: "the patch is known only when it runs" };

/** A file that is not there holds no patch, and the command fails. */
function textsIn({ system, spend }: ProgramCall, files: readonly string[]): string[] {
  if (files.length === 0) return [UNKNOWN];
  const texts = files.map((file) => (file.includes(UNKNOWN_PART) ? UNKNOWN : (system.readText(file) ?? "")));
  for (const text of texts) spend(text.length >> 4);
  return texts;
}

function inputTexts(call: ProgramCall, input: Argument | undefined): string[] {
  if (!input) return [];
  return input.files ? textsIn(call, input.files()) : [input.text];
}

/** The patches in the files that are named, or else in the input. */
function patchTexts(call: ProgramCall, files: readonly Argument[]): string[] {
  if (files.length === 0) return inputTexts(call, call.input);
  return files.flatMap((file) => {
    if (file.text === "-" || file.content) return inputTexts(call, file.content ?? call.input);
    return textsIn(call, touchedPaths(call.cwd, [file]));
  });
}

function patchWrites(
  texts: readonly string[],
  filesIn: (text: string) => PatchedFile[],
  call: ProgramCall,
): ProgramStep[] {
  return texts.flatMap((patch): ProgramStep[] => {
    const files = filesIn(patch);
    if (files.length === 0 && !isKnown(patch)) return [UNKNOWN_PATCH];
    // A patch that is applied in reverse does not write its added lines.
    const isReversed = call.has("-R", "--reverse");
    return files.flatMap(({ name, ...write }) =>
      pathEffects("write", call.cwd, [{ text: name }]).map((effect) => (isReversed ? effect : { ...effect, ...write })),
    );
  });
}

/** Codex's own tool, which it also accepts as a command. */
export function applyPatch(call: ProgramCall): ProgramStep[] {
  return patchWrites(inputTexts(call, call.operands[0] ?? call.input), (text) => patchFiles(text, call.cwd.path), call);
}

function stripOf(call: ProgramCall): number | undefined {
  const count = Number(call.valuesOf("-p").at(-1)?.text);
  return Number.isInteger(count) ? count : undefined;
}

/** Given a file to patch, or to write to, `patch` changes no other. */
export function patch(call: ProgramCall): ProgramStep[] {
  if (call.has("--dry-run", "--output", "--version", "--help") || call.operands.length > 0) return [];
  return patchWrites(patchTexts(call, call.valuesOf("--input")), (text) => diffFiles(text, stripOf(call)), call);
}

/** `git apply` and `git am`. The paths of a patch that git wrote start at the top of the repository. */
export function gitApply(call: ProgramCall): ProgramStep[] {
  const onlyReports = call.has("--check", "--stat", "--numstat", "--summary") && !call.has("--apply");
  if (onlyReports || call.has("--cached")) return [];
  const { cwd, system } = call;
  const folder = call.valuesOf("--directory").at(-1)?.text ?? "";
  const top = (cwd.known && repositoryOf(system, cwd.path)) || "";
  const isListed = (flag: string, path: string): boolean =>
    !exclusionFilter(
      call.valuesOf(flag).map(({ text }) => text),
      WHOLE_PATHS,
    )(path);
  const isChosen = (path: string): boolean =>
    call.has("--include") ? isListed("--include", path) : !isListed("--exclude", path);
  const filesIn = (text: string): PatchedFile[] =>
    diffFiles(text, stripOf(call))
      .filter(({ name }) => isChosen(joinPath(folder, name)))
      .map((file) => ({
        ...file,
        name: joinPath(text.includes("diff --git ") ? top : "", joinPath(folder, file.name)),
      }));
  return patchWrites(patchTexts(call, call.operands), filesIn, call);
}
