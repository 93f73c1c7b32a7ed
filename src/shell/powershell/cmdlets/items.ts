// Cmdlets that make, copy, move and delete files. Each has the steps of the POSIX program that does the same.
import { UNKNOWN } from "../../../ir/invocation.ts";
import { pathEffects, selectedPathEffects } from "../../../programs/path-effects.ts";
import type { Argument, ProcessContext, ProgramStep } from "../../../programs/program.ts";
import { literalPaths } from "../paths.ts";
import { parentOf } from "../properties.ts";
import { mapTexts, NULL, text, UNKNOWN_VALUE, type Value } from "../values.ts";
import { setVariable, temporaryFolder } from "../variables.ts";
import { argvOf, type CmdletCall, type CmdletTable, PATH_PARAMETERS } from "./cmdlet.ts";
import { writeSteps } from "./content.ts";
import { filteredPaths, resolved } from "./listing.ts";
import { joinPaths } from "./location.ts";

/** Here `rm` counts as a command too, so that a rule on `rm -rf` binds `Remove-Item -Recurse -Force`. */
function remove(call: CmdletCall): ProgramStep[] {
  const files = filteredPaths(call);
  const options = [...(call.has("Recurse") ? ["-r"] : []), ...(call.has("Force") ? ["-f"] : [])];
  return files.length > 0 ? [{ kind: "command", argv: argvOf("rm", ...options, files) }] : [];
}

function transfer(program: string, call: CmdletCall, process: ProcessContext): ProgramStep[] {
  const sources = filteredPaths(call);
  const options = program === "cp" && call.has("Recurse") ? ["-r"] : [];
  const destinations = call.has("Destination") ? call.files("Destination") : argvOf(".");
  return sources.flatMap((source) =>
    destinations.flatMap((destination) => call.stepsOf(process, program, ...options, [source, destination])),
  );
}

/** The new name is in the folder of the old one. */
function rename(call: CmdletCall, process: ProcessContext): ProgramStep[] {
  const old = call.get("Path") ?? call.get("LiteralPath") ?? call.frame.input ?? NULL;
  const renamed = (path: string, name = UNKNOWN): string =>
    /[\\/]/.test(name) ? name : `${parentOf(path) || "."}/${name}`;
  const targets = literalPaths(mapTexts(old, renamed, [call.computed("NewName") ?? UNKNOWN_VALUE]), call.frame);
  const sources = literalPaths(old, call.frame);
  return targets.flatMap((target, at) => {
    const source = sources[at] ?? sources[0];
    return source ? call.stepsOf(process, "mv", "-T", [source, target]) : [];
  });
}

function newPath(call: CmdletCall): Value {
  const [path, name] = [call.get("Path") ?? call.frame.input ?? text("."), call.get("Name")];
  if (!name) return path;
  return joinPaths(call.get("Path") ?? text("."), [name]);
}

function create(call: CmdletCall): ProgramStep[] {
  const files = literalPaths(newPath(call), call.frame);
  const isPlainFile = call.texts("ItemType").every((type) => /^f/i.test(type));
  const content = call.get("Value") ?? call.frame.input;
  return isPlainFile && content ? writeSteps(call.cwd, files, content, false) : pathEffects("write", call.cwd, files);
}

function compress(call: CmdletCall): ProgramStep[] {
  return [
    ...selectedPathEffects("read", call.cwd, call.paths(), () => ({})),
    ...pathEffects("write", call.cwd, call.files("DestinationPath")),
  ];
}

function expand(call: CmdletCall): ProgramStep[] {
  return [
    ...pathEffects("read", call.cwd, call.paths()),
    ...pathEffects("write", call.cwd, call.files("DestinationPath")),
  ];
}

function touch(call: CmdletCall, files: readonly Argument[] = filteredPaths(call)): ProgramStep[] {
  return pathEffects("write", call.cwd, files);
}

/** `Set-Item Env:NAME VALUE` and its like, on the drives that hold the script's own state. */
function setItem(call: CmdletCall): Value {
  const [, drive, name] = /^(env|variable|alias|function):[\\/]?(.+)$/is.exec(call.texts("Path")[0] ?? "") ?? [];
  if (name !== undefined) setVariable(`${drive}:${name}`.toLowerCase(), call.get("Value") ?? NULL, call.frame);
  return NULL;
}

const TRANSFER = `<Path> <Destination> ${PATH_PARAMETERS} PassThru`;
const created = (call: CmdletCall): Value => resolved(newPath(call), call.cwd, call.frame);

export const ITEM_CMDLETS: CmdletTable = {
  "Remove-Item|ri|rm|rmdir|rd|del|erase": {
    usage: `<Path>... Recurse ${PATH_PARAMETERS} Stream=`,
    steps: remove,
  },
  "Copy-Item|cpi|cp|copy": {
    usage: `${TRANSFER} Recurse Container`,
    steps: (call, process) => transfer("cp", call, process),
  },
  "Move-Item|mi|mv|move": { usage: TRANSFER, steps: (call, process) => transfer("mv", call, process) },
  "Rename-Item|rni|ren": { usage: "<Path> <NewName> LiteralPath|PSPath|LP= Force PassThru", steps: rename },
  "New-Item|ni": { usage: "<Path> Name= ItemType|Type= Value|Target= Force", steps: create, output: created },
  "mkdir|md": {
    usage: "<Path> Name= Force",
    steps: (call) => touch(call, literalPaths(newPath(call), call.frame)),
    output: created,
  },
  "New-TemporaryFile": {
    usage: "",
    output: ({ frame }) => text(`${temporaryFolder(frame.interpreter.metered.system.home)}/tmp${UNKNOWN}`),
  },
  "Set-Item|si": { usage: `<Path> <Value> ${PATH_PARAMETERS}`, output: setItem },
  "Set-ItemProperty|sp": { usage: `<Path> <Name> <Value> Type= ${PATH_PARAMETERS}`, steps: (call) => touch(call) },
  "Set-Acl": { usage: `<Path> <AclObject> ${PATH_PARAMETERS}`, steps: (call) => touch(call, call.namedPaths()) },
  "Compress-Archive": {
    usage: "<Path> <DestinationPath> LiteralPath|PSPath= CompressionLevel= Update Force PassThru",
    steps: compress,
  },
  "Expand-Archive": { usage: "<Path> <DestinationPath> LiteralPath|PSPath= Force PassThru", steps: expand },
};
