// Cmdlets that change the location, or work out a path without looking at the disk.
import { changeFolder } from "../../../programs/path-effects.ts";
import { locationValue } from "../paths.ts";
import { extensionOf, leafOf, parentOf, stemOf } from "../properties.ts";
import { LOCATION, LOCATION_STACK, PREVIOUS_LOCATION } from "../scope.ts";
import { choice, list, mapTexts, NULL, optionsOf, text, textsIn, UNKNOWN_VALUE, type Value } from "../values.ts";
import type { CmdletCall, CmdletTable } from "./cmdlet.ts";

export function joinPaths(parent: Value, children: readonly Value[]): Value {
  return mapTexts(parent, (...parts) => parts.join("/"), children);
}

/** A move to a folder that is not there, and that the script has not made, may leave the script where it is. */
function destinationOf(call: CmdletCall): Value {
  const { cwd, frame } = call;
  const { scope, interpreter } = frame;
  if (call.texts("Path")[0] === "-") return scope.get(PREVIOUS_LOCATION) ?? UNKNOWN_VALUE;
  const errorAction = textsIn(call.get("ErrorAction") ?? scope.get("erroractionpreference"));
  const stopsOnError = frame.assumesSuccess || errorAction.join().toLowerCase() === "stop";
  const folders = call.paths().flatMap((path) => {
    const folder = changeFolder(cwd, path);
    const mayFail =
      !stopsOnError && folder.known && cwd.known && interpreter.metered.lacksFolder(folder.path, cwd.path);
    return mayFail ? [folder, cwd] : folder;
  });
  return choice((folders.length > 0 ? folders : [cwd]).map(locationValue));
}

function moveTo(destination: Value, { cwd, frame: { scope } }: CmdletCall): Value {
  scope.set(PREVIOUS_LOCATION, locationValue(cwd));
  scope.set(LOCATION, destination);
  return NULL;
}

function setLocation(call: CmdletCall): Value {
  const hasTarget = call.has("Path", "LiteralPath") || call.frame.input;
  return moveTo(hasTarget ? destinationOf(call) : text(call.frame.interpreter.metered.system.home), call);
}

function pushLocation(call: CmdletCall): Value {
  const { scope } = call.frame;
  scope.set(LOCATION_STACK, list([locationValue(call.cwd), scope.get(LOCATION_STACK) ?? NULL]));
  return moveTo(destinationOf(call), call);
}

/** With nothing on the stack, the script stays where it is. */
function popLocation(call: CmdletCall): Value {
  const { scope } = call.frame;
  const stacks = optionsOf(scope.get(LOCATION_STACK) ?? NULL).map((stack) =>
    stack.kind === "list" ? stack.items : [stack],
  );
  scope.set(LOCATION_STACK, choice(stacks.map(([, rest]) => rest ?? NULL)));
  return moveTo(choice(stacks.map(([top]) => top ?? locationValue(call.cwd))), call);
}

function splitPath(call: CmdletCall): Value {
  const path = call.get("Path") ?? call.get("LiteralPath") ?? call.frame.input ?? UNKNOWN_VALUE;
  if (call.has("Qualifier", "NoQualifier", "IsAbsolute")) return UNKNOWN_VALUE;
  if (call.has("Leaf", "LeafBase")) return mapTexts(path, call.has("Leaf") ? leafOf : stemOf);
  return mapTexts(path, call.has("Extension") ? extensionOf : parentOf);
}

function joinPath(call: CmdletCall): Value {
  const children = ["ChildPath", "AdditionalChildPath"].flatMap((name) => call.computed(name) ?? []);
  return joinPaths(call.get("Path") ?? call.frame.input ?? UNKNOWN_VALUE, children);
}

const MOVE = "<Path> LiteralPath|PSPath|LP= PassThru StackName=";

export const LOCATION_CMDLETS: CmdletTable = {
  "Set-Location|sl|cd|chdir": { usage: MOVE, output: setLocation },
  "Push-Location|pushd": { usage: MOVE, output: pushLocation },
  "Pop-Location|popd": { usage: "PassThru StackName=", output: popLocation },
  "Get-Location|gl|pwd": { usage: "", output: ({ cwd }) => locationValue(cwd) },
  "Join-Path": { usage: "<Path|PSPath> <ChildPath> <AdditionalChildPath>... Resolve", output: joinPath },
  "Split-Path": {
    usage: "<Path> LiteralPath|PSPath|LP= Parent Leaf LeafBase Extension Qualifier NoQualifier IsAbsolute Resolve",
    output: splitPath,
  },
};
