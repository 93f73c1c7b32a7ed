// Cmdlets that read or write what files hold.
import type { CapabilityEffect, PathEffect } from "../../../ir/effect.ts";
import { UNKNOWN } from "../../../ir/invocation.ts";
import {
  diskOverwriteEffects,
  isKnown,
  pathEffects,
  pathsOf,
  textsOf,
  touchedPaths,
} from "../../../programs/path-effects.ts";
import type { Argument, Folder, ProcessContext, ProgramStep } from "../../../programs/program.ts";
import { literalPaths } from "../paths.ts";
import {
  joinTexts,
  leavesOf,
  list,
  NULL,
  optionsOf,
  perFile,
  text,
  textsIn,
  UNKNOWN_VALUE,
  type Value,
} from "../values.ts";
import { argvOf, type Cmdlet, type CmdletCall, type CmdletTable, PATH_PARAMETERS } from "./cmdlet.ts";
import { filteredPaths } from "./listing.ts";

/** One write for each text that the content may be. Each item of a list is a line. */
export function writeSteps(
  cwd: Folder,
  files: readonly Argument[],
  content: Value,
  appends: boolean,
): (PathEffect | CapabilityEffect)[] {
  const texts = optionsOf(joinTexts(content, "\n")).flatMap(textsIn);
  const writes = pathEffects("write", cwd, files).flatMap((effect) =>
    texts.map((written) => ({ ...effect, content: () => ({ text: written, appends }) })),
  );
  return [...writes, ...diskOverwriteEffects(cwd, files)];
}

/** To write what was read from a file is to copy that file. */
function copySteps(cwd: Folder, files: readonly Argument[], content: Value): ProgramStep[] {
  const sources = leavesOf(content).flatMap((leaf) => (leaf.kind === "text" && leaf.word.files?.()) || []);
  const [to, another] = sources.length > 0 ? pathsOf(cwd, files) : [];
  if (to === undefined || another !== undefined) return [];
  return sources.filter((from) => from !== to).map((from) => ({ kind: "copy", copy: { from, to } }));
}

/** A cmdlet that writes its value or its input. `convert` gives the text that ends up in the file. */
function writer(usage: string, appends = false, convert = (value: Value) => value): Cmdlet {
  const steps = (call: CmdletCall): ProgramStep[] => {
    const given = call.get("Value") ?? call.get("InputObject");
    const files = filteredPaths(call, given ? call.paths() : call.namedPaths());
    const content = convert(given ?? call.frame.input ?? UNKNOWN_VALUE);
    return [
      ...writeSteps(call.cwd, files, content, appends || call.has("Append")),
      ...copySteps(call.cwd, files, content),
    ];
  };
  return { usage, steps };
}

function readSteps(call: CmdletCall, process: ProcessContext, files = filteredPaths(call)): ProgramStep[] {
  return files.length > 0 ? call.stepsOf(process, "cat", files) : [];
}

function fileContent(call: CmdletCall): Value {
  const files = filteredPaths(call);
  const isFile = files.every((file) => isKnown(file.text));
  return text({ text: UNKNOWN, isFile, files: () => touchedPaths(call.cwd, files) });
}

/** Files from a listing are searched, while strings are themselves the text to search. */
function searchedFiles(call: CmdletCall): Argument[] {
  if (call.has("Path", "LiteralPath")) return filteredPaths(call, call.namedPaths());
  const piped = leavesOf(call.get("InputObject") ?? call.frame.input).filter(({ isFileObject }) => isFileObject);
  return filteredPaths(call, literalPaths(list(piped), call.frame));
}

function searchSteps(call: CmdletCall, process: ProcessContext, listsNames = false): ProgramStep[] {
  const files = searchedFiles(call);
  const options = [
    call.has("SimpleMatch") ? "-F" : "-P",
    ...(call.has("CaseSensitive") ? [] : ["-i"]),
    ...(call.has("NotMatch") ? ["-v"] : []),
    ...(listsNames ? ["-l"] : call.has("Quiet") ? ["-q"] : []),
    ...call.texts("Pattern").flatMap((pattern) => ["-e", pattern]),
  ];
  return files.length > 0 && call.has("Pattern") ? call.stepsOf(process, "grep", argvOf(...options), files) : [];
}

/** A match stands for its file, which `.Path` gives. Which files match is known only for the protected ones. */
function searchMatches(call: CmdletCall): Value {
  const { metered, collector, needsReads } = call.frame.interpreter;
  const { system, protectedFiles } = metered;
  const process = { system, protectedFiles, needsReads, cwd: call.cwd, input: undefined, spend: collector.spend };
  if (searchedFiles(call).length === 0) return UNKNOWN_VALUE;
  return perFile(() =>
    searchSteps(call, process, true).flatMap((step) => (step.kind === "output" ? textsOf(step.output) : [])),
  );
}

const FILE = "<Path|FilePath> LiteralPath|PSPath|LP= Encoding= Force";
const VALUE = `<Path> <Value>... ${PATH_PARAMETERS} Encoding= NoNewline PassThru AsByteStream Stream=`;
const reader = (usage: string): Cmdlet => ({ usage, steps: readSteps, output: () => UNKNOWN_VALUE });

export const CONTENT_CMDLETS: CmdletTable = {
  "Get-Content|gc|cat|type": {
    usage: `<Path>... ${PATH_PARAMETERS} Raw ReadCount= TotalCount|First|Head= Tail|Last= Encoding= Delimiter= Wait
      AsByteStream Stream=`,
    steps: readSteps,
    output: fileContent,
  },
  "Select-String|sls": {
    usage: `<Pattern> <Path>... InputObject= LiteralPath|PSPath|LP= SimpleMatch CaseSensitive Quiet List Include= Exclude=
      NotMatch AllMatches Encoding= Context= Raw NoEmphasis Culture=`,
    steps: searchSteps,
    output: searchMatches,
  },
  "Import-Csv|ipcsv": reader("<Path> <Delimiter> LiteralPath|PSPath|LP= Header= Encoding= UseCulture"),
  "Import-Clixml": reader("<Path> LiteralPath|PSPath|LP="),
  "Import-PowerShellDataFile": reader("<Path> LiteralPath|PSPath|LP="),
  "Format-Hex|fhx": {
    usage: "<Path> LiteralPath|PSPath|LP= InputObject= Encoding= Count= Offset= Raw",
    steps: (call, process) => readSteps(call, process, searchedFiles(call)),
    output: () => UNKNOWN_VALUE,
  },
  "Set-Content|sc": writer(VALUE),
  "Add-Content|ac": writer(VALUE, true),
  "Clear-Content|clc": {
    usage: `<Path>... ${PATH_PARAMETERS} Stream=`,
    steps: (call) => writeSteps(call.cwd, filteredPaths(call), text(""), false),
  },
  "Out-File": writer(`${FILE} InputObject= Append NoClobber NoNewline Width=`),
  "Tee-Object|tee": { ...writer(`${FILE} InputObject= Append Variable=`), output: ({ frame }) => frame.input ?? NULL },
  "Export-Csv|epcsv": writer(
    `${FILE} <Delimiter> InputObject= Append NoClobber NoTypeInformation|NTI UseQuotes=`,
    false,
    () => UNKNOWN_VALUE,
  ),
  "Export-Clixml": writer(`${FILE} InputObject= Depth= NoClobber`, false, () => UNKNOWN_VALUE),
  "Start-Transcript": writer(`${FILE} Append NoClobber`),
};
