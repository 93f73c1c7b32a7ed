// Archivers. An archive's content is not read: extracting writes the target folder and any members that are named.

import { joinPath, segmentsOf } from "../../base/paths.ts";
import type { FileSelection } from "../../ir/effect.ts";
import { adviceToAdd, exclusionFilter, TAR_PATTERNS, WHOLE_PATHS } from "../exclusions.ts";
import {
  deleting,
  changeFolder,
  type PathOperand,
  pathsOf,
  selectedPathEffects,
  pathEffects,
} from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";

/** The lines of a file that an option names, as far as they can be read. `-` is the input. */
export function linesOf({ cwd, system, input }: ProgramCall, file: Argument): string[] {
  const texts = file.text === "-" ? [input?.text] : pathsOf(cwd, [file]).map((path) => system.readText(path));
  return texts.flatMap((text) => text?.split(/\r?\n/) ?? []).filter((line) => line !== "");
}

/** To GNU tar, an exclusion holds only for the operands after it. */
function tarSelection(call: ProgramCall, word: Argument): (operand: PathOperand) => FileSelection {
  const position = call.argv.includes(word) ? call.argv.indexOf(word) : Infinity;
  const options = call.optionsOf("--exclude", "--exclude-from").filter(({ index }) => index < position);
  const patterns = options.flatMap(({ name, value }) => (name === "--exclude" ? value.text : linesOf(call, value)));
  const isKept = exclusionFilter(patterns, TAR_PATTERNS);
  const isDeep = !call.has("--no-recursion");
  const isIgnored = (folder: string, file: string): boolean =>
    call.has("--exclude-vcs-ignores") &&
    call.system.gitStatus(folder).ignoredEntry(joinPath(folder, file)) === joinPath(folder, file);
  return ({ text, path }) => ({
    takes: (file) => (isDeep || file === "") && isKept(joinPath(text, file)) && !isIgnored(path, file),
    advice: adviceToAdd("--exclude=", " before the folder"),
  });
}

/** The files that `tar` is to pack: its operands, and those that `-T` lists. */
function packedWords(call: ProgramCall): Argument[] {
  const listed = call.valuesOf("-T").flatMap((file) => {
    if (file.text === "-" && call.input?.matches) return call.input;
    return linesOf(call, file).map((text) => ({ text }));
  });
  return [...call.operands, ...listed];
}

export function tar(call: ProgramCall): ProgramStep[] {
  const archives = call.valuesOf("-f");
  const folderOf = (word?: Argument): ProgramCall["cwd"] =>
    call
      .optionsOf("-C")
      .filter(({ index }) => !word || !call.argv.includes(word) || index < call.argv.indexOf(word))
      .reduce((folder, { value }) => changeFolder(folder, value), call.cwd);
  if (call.has("-c", "-r", "-u")) {
    const packing = packedWords(call).flatMap((word) => {
      call.spend(call.argv.length);
      const select = tarSelection(call, word);
      const removed = call.has("--remove-files") ? [word] : [];
      return [
        ...selectedPathEffects("read", folderOf(word), [word], select),
        ...deleting(selectedPathEffects("write", folderOf(word), removed, select)),
      ];
    });
    return [...packing, ...pathEffects("write", call.cwd, archives)];
  }
  const written = call.has("-x") && !call.has("-O") ? [{ text: "." }, ...call.operands] : [];
  return [...pathEffects("read", call.cwd, archives), ...pathEffects("write", folderOf(), written)];
}

/** The patterns after `-x` or `-i`, each of which takes the words up to the next option. */
function zipPatterns({ argv }: ProgramCall, option: RegExp): string[] {
  let isListing = false;
  return argv
    .flatMap(({ text }) => {
      if (!text.startsWith("-")) return isListing ? text : [];
      const attached = option.exec(text)?.[1];
      isListing = attached === "";
      return attached || [];
    })
    .map((pattern) => pattern.replace(/^\.\//, ""));
}

export function zip(call: ProgramCall): ProgramStep[] {
  const [excluded, included] = [
    zipPatterns(call, /^(?:-x|--exclude)=?(.*)/),
    zipPatterns(call, /^(?:-i|--include)=?(.*)/),
  ];
  const [isKept, isUnlisted] = [exclusionFilter(excluded, WHOLE_PATHS), exclusionFilter(included, WHOLE_PATHS)];
  const end = Math.min(...call.optionsOf("-x", "-i").map(({ index }) => index));
  const packed = call.operands.slice(1).filter((word) => call.argv.indexOf(word) < end);
  call.spend(call.argv.length * packed.length);
  const select = ({ text }: PathOperand): FileSelection => ({
    takes(file) {
      const name = segmentsOf(joinPath(text, file)).join("/");
      return isKept(name) && (included.length === 0 || !isUnlisted(name));
    },
    advice: adviceToAdd("--exclude=*", " at the end"),
  });
  const isDeep = call.has("-r") || call.argv.some(({ text }) => text === "-r");
  return [
    ...selectedPathEffects("read", call.cwd, packed, select, isDeep),
    ...deleting(selectedPathEffects("write", call.cwd, call.has("--move") ? packed : [], select, isDeep)),
  ];
}

export function sevenZip(call: ProgramCall): ProgramStep[] {
  const isKept = exclusionFilter(
    call.valuesOf("-x").flatMap(({ text }) => /^r!(.*)/.exec(text)?.[1] ?? []),
    TAR_PATTERNS,
  );
  const packed = call.operands.length > 1 ? call.operands.slice(1) : [{ text: "." }];
  return selectedPathEffects("read", call.cwd, packed, ({ text }) => ({
    takes: (file) => isKept(joinPath(text, file)),
    advice: adviceToAdd("-xr!"),
  }));
}

/** The folder that `-d` names is written by the usage. */
export function unzip(call: ProgramCall): ProgramStep[] {
  return call.has("-d", "-l", "-t", "-v", "-p", "-c", "-Z") ? [] : pathEffects("write", call.cwd, [{ text: "." }]);
}

/** With `-r`, `gzip` replaces each file of a folder. */
export function compress(call: ProgramCall): ProgramStep[] {
  if (!call.has("--recursive") || call.has("-l", "-t")) return [];
  return pathEffects(call.has("-c", "-k") ? "read" : "write", call.cwd, call.operands, true);
}
