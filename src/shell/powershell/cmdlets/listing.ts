// Cmdlets that give files. Their output is worked out from the disk only if a later command touches those files.
import { baseName, folderName, joinPath, pathWithin, segmentsOf } from "../../../base/paths.ts";
import { UNKNOWN } from "../../../ir/invocation.ts";
import { isKnown, pathIn, textsOf } from "../../../programs/path-effects.ts";
import type { Argument, Folder } from "../../../programs/program.ts";
import type { PowerShellFrame } from "../frame.ts";
import { filePath, hasWildcard, wildcardMatcher, withMatches } from "../paths.ts";
import { leafOf } from "../properties.ts";
import { mapTexts, outputOf, perFile, text, UNKNOWN_VALUE, type Value } from "../values.ts";
import { argvOf, type CmdletCall, type CmdletTable, PATH_PARAMETERS } from "./cmdlet.ts";

const FILTERS = ["Filter", "Include", "Exclude"];

function absolute(path: string, cwd: Folder): string {
  return pathIn(cwd, path) ?? (/^(?:[a-z]:)?\/|^\0/i.test(path) ? path : `${cwd.known ? cwd.path : UNKNOWN}/${path}`);
}

export function resolved(value: Value, cwd: Folder, frame: PowerShellFrame): Value {
  return mapTexts(value, (typed) => (filePath(typed, frame) === "" ? typed : absolute(filePath(typed, frame), cwd)));
}

/** Whether a name passes `-Filter`, `-Include` and `-Exclude`. A pattern that is not known lets every name pass. */
function nameFilter(call: CmdletCall): (name: string) => boolean {
  const [filter, include, exclude] = FILTERS.map((parameter) =>
    call
      .texts(parameter)
      .map((pattern) => (isKnown(pattern) ? wildcardMatcher(pattern) : () => parameter !== "Exclude")),
  );
  return (name) =>
    [filter, include].every((tests) => !tests?.length || tests.some((matches) => matches(name))) &&
    !exclude?.some((matches) => matches(name));
}

function pathsUnder(folder: string, call: CmdletCall): readonly string[] {
  const { system } = call.frame.interpreter.metered;
  if (!call.has("Recurse", "Depth")) return system.namesIn(folder)?.map((name) => joinPath(folder, name)) ?? [];
  const deepest = Number(call.texts("Depth")[0]) + 1;
  return system.pathsBelow(folder).filter((path) => !(segmentsOf(pathWithin(folder, path) ?? "").length > deepest));
}

/** What one path gives, before the filters. With `-Recurse`, a wildcard in its last name applies at every depth. */
function candidatesOf(word: Argument, call: CmdletCall): readonly string[] {
  const { cwd, frame } = call;
  const { system } = frame.interpreter.metered;
  const isPattern = word.matches !== undefined && hasWildcard(baseName(word.text));
  if (isPattern && !call.has("Recurse", "Depth")) return textsOf(word).map((path) => absolute(path, cwd));
  const isNamed = wildcardMatcher(isPattern ? baseName(word.text) : "*");
  const parent = folderName(word.text) || (word.text.startsWith("/") ? "/" : ".");
  return textsOf(isPattern ? withMatches({ text: parent }, cwd, frame) : word).flatMap((typed) => {
    const start = absolute(typed, cwd);
    const siblings = isKnown(start) ? system.namesIn(folderName(start) || "/") : undefined;
    if (isKnown(start) && system.namesIn(start))
      return pathsUnder(start, call).filter((path) => isNamed(baseName(path)));
    // Where the disk shows nothing, the pattern stands for what would be found.
    const pattern = isPattern ? baseName(word.text) : (call.texts("Filter")[0] ?? call.texts("Include")[0] ?? UNKNOWN);
    const isFile = siblings?.includes(baseName(start)) || (pattern === UNKNOWN && /\w\.\w+$/.test(start));
    return isFile ? start : `${start}/${pattern}`;
  });
}

function listed(words: readonly Argument[], call: CmdletCall): string[] {
  const { metered, collector } = call.frame.interpreter;
  const passes = nameFilter(call);
  const cost = FILTERS.flatMap((name) => call.texts(name)).join().length;
  const isFolder = (path: string): boolean => metered.system.namesIn(path) !== undefined;
  return words
    .flatMap((word) => candidatesOf(word, call))
    .filter((path) => {
      collector.spend(cost);
      if (!isKnown(path)) return true;
      if (!passes(baseName(path)) || (!call.has("Force", "Hidden") && baseName(path) === ".git")) return false;
      return call.has("File") ? !isFolder(path) : !call.has("Directory") || isFolder(path);
    });
}

/** The paths of a cmdlet that acts on files, narrowed by its `-Filter`, `-Include` and `-Exclude`. */
export function filteredPaths(call: CmdletCall, words = call.paths()): Argument[] {
  if (!call.has(...FILTERS) || words.length === 0) return [...words];
  const descends = call.has("Recurse") && call.has("Filter", "Include");
  const passes = nameFilter(call);
  const matches = (): string[] =>
    descends ? listed(words, call) : words.flatMap(textsOf).filter((path) => !isKnown(path) || passes(baseName(path)));
  return [{ text: UNKNOWN, matches }];
}

function childItems(call: CmdletCall): Value {
  const words = call.has("Path", "LiteralPath") || call.frame.input ? call.paths() : argvOf(".");
  const [first, another] = words;
  if (!first) return UNKNOWN_VALUE;
  const isWhole = !another && !first.matches && !call.has(...FILTERS, "File", "Directory") && isKnown(first.text);
  const [name = "*"] = call.texts("Filter");
  const files = (): string[] => {
    const found = listed(words, call);
    // The walk enters no ignored folder, so a file that is sought by its whole name may still be there.
    return found.length > 0 || hasWildcard(name) ? found : [`${absolute(first.text, call.cwd)}/${UNKNOWN}/${name}`];
  };
  const items = perFile(files, isWhole ? joinPath(absolute(first.text, call.cwd), "*") : undefined);
  if (!call.has("Name")) return { ...items, isFileObject: true };
  return call.has("Recurse") ? items : mapTexts(items, leafOf);
}

function items(call: CmdletCall): Value {
  const found = filteredPaths(call).map((word) =>
    word.matches
      ? perFile(() => textsOf(word).map((path) => absolute(path, call.cwd)))
      : text(absolute(word.text, call.cwd)),
  );
  return found.length > 0 ? outputOf(found.map((item) => ({ ...item, isFileObject: true }))) : UNKNOWN_VALUE;
}

export const LISTING_CMDLETS: CmdletTable = {
  "Get-ChildItem|gci|ls|dir": {
    usage: `<Path> <Filter> Recurse|s Depth= File|af Directory|ad Hidden|ah|h Name Attributes= FollowSymlink
      System|as LiteralPath|PSPath|LP= Include= Exclude= Force`,
    output: childItems,
  },
  "Get-Item|gi": { usage: `<Path> ${PATH_PARAMETERS} Stream=`, output: items },
  "Resolve-Path|rvpa": { usage: "<Path> LiteralPath|PSPath|LP= Relative RelativeBasePath= Force", output: items },
  "Convert-Path|cvpa": { usage: "<Path> LiteralPath|PSPath|LP= Force", output: items },
};
