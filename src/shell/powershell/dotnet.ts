// The common calls of .NET that touch files, the network or processes. Each is read as the cmdlet that does the same.
import { UNKNOWN } from "../../ir/invocation.ts";
import { resolved } from "./cmdlets/listing.ts";
import { joinPaths } from "./cmdlets/location.ts";
import type { CommandArgument, PowerShellFrame } from "./frame.ts";
import { applyOperator } from "./operators.ts";
import { locationValue } from "./paths.ts";
import { extensionOf, leafOf, parentOf, stemOf } from "./properties.ts";
import { LOCATION, Scope } from "./scope.ts";
import { parseBlock } from "./script.ts";
import { list, mapTexts, NULL, text, textsIn, UNKNOWN_VALUE, type Value } from "./values.ts";
import { readVariable, setVariable, temporaryFolder } from "./variables.ts";

/**
 * A cmdlet, with the parameter that each argument of the method goes to. `_` skips an argument, and `+Name` is a switch.
 * A key that starts with a dot is a method of any object, which is then the first argument.
 */
const AS_CMDLETS: Readonly<Record<string, string>> = {
  "io.file::(?:read\\w+|openread|opentext)|io.streamreader::new|.open(?:read|text)": "Get-Content LiteralPath",
  "io.file::writeall\\w+": "Set-Content LiteralPath Value",
  "io.file::appendall\\w+": "Add-Content LiteralPath Value",
  "io.file::(?:create|createtext|openwrite|appendtext)|io.streamwriter::new": "Set-Content LiteralPath",
  "io.file::delete": "Remove-Item LiteralPath",
  "io.directory::delete|.delete": "Remove-Item LiteralPath Recurse",
  "io.file::copy|.copyto": "Copy-Item LiteralPath Destination",
  "io.(?:file|directory)::(?:move|replace)|.moveto": "Move-Item LiteralPath Destination",
  "io.directory::createdirectory": "New-Item Path",
  "io.directory::(?:get|enumerate)files": "Get-ChildItem LiteralPath Filter Recurse +File",
  "io.compression.zipfile::createfromdirectory": "Compress-Archive LiteralPath DestinationPath",
  "io.compression.zipfile::extracttodirectory": "Expand-Archive LiteralPath DestinationPath",
  ".download(?:string|data)|.get(?:string|bytearray)async": "Invoke-WebRequest _ Uri",
  ".downloadfile": "Invoke-WebRequest _ Uri OutFile",
  ".uploadfile": "Invoke-WebRequest _ Uri InFile",
  "diagnostics.process::start": "Start-Process FilePath ArgumentList",
  ".invokescript": "Invoke-Expression _ Command",
};

function usageOf(method: string): string | undefined {
  const isMethod = (key: string): boolean => new RegExp(`^(?:${key.replaceAll(".", "\\.")})$`).test(method);
  return Object.entries(AS_CMDLETS).find(([key]) => isMethod(key))?.[1];
}

/** .NET takes a relative path from the folder of the process, and not from PowerShell's location. */
function runAsCmdlet(usage: string, args: readonly Value[], frame: PowerShellFrame): Value {
  const [cmdlet = "", ...parameters] = usage.split(" ");
  const named = parameters.flatMap((name, at): CommandArgument | [] => {
    if (name.startsWith("+")) return { name: name.slice(1) };
    return name !== "_" && args[at] ? { name, value: args[at] } : [];
  });
  const scope = new Scope(frame.scope);
  scope.set(LOCATION, locationValue(frame.interpreter.start));
  return frame.interpreter.invoke(cmdlet, named, { ...frame, scope });
}

const PATH_PARTS = new Map([
  ["io.path::getfilename", leafOf],
  ["io.path::getfilenamewithoutextension", stemOf],
  ["io.path::getextension", extensionOf],
  ["io.path::getdirectoryname", parentOf],
]);

/** `method` is `type::name`, where the name of a constructor is `new`, or `.name` for a method of `args[0]`. */
export function callDotNet(method: string, args: readonly Value[], frame: PowerShellFrame): Value {
  const [first = NULL, ...rest] = args;
  const { home } = frame.interpreter.metered.system;
  const variable = `env:${textsIn(first).join(" ").toLowerCase()}`;
  const part = PATH_PARTS.get(method);
  if (part) return mapTexts(first, part);
  if (/^collections\.(?:generic\.list|arraylist).*::new$/.test(method)) return NULL;
  switch (method) {
    case "io.path::combine":
    case "io.path::join":
      return joinPaths(first, rest);
    case "io.path::getfullpath":
    case "io.fileinfo::new":
    case "io.directoryinfo::new":
      return resolved(first, frame.interpreter.start, frame);
    case "io.path::gettemppath":
      return text(`${temporaryFolder(home)}/`);
    case "io.path::gettempfilename":
      return text(`${temporaryFolder(home)}/tmp${UNKNOWN}`);
    case "io.file::open":
    case "io.filestream::new": {
      const onlyReads = textsIn(rest[1]).some((access) => /^read$/i.test(access));
      runAsCmdlet("Get-Content LiteralPath", args, frame);
      return onlyReads ? UNKNOWN_VALUE : runAsCmdlet("Set-Content LiteralPath", args, frame);
    }
    case "io.fileaccess::read":
      return text("Read");
    case "environment::newline":
      return text("\n");
    case "environment::getfolderpath":
      return variable === "env:userprofile" ? text(home) : UNKNOWN_VALUE;
    case "environment::getenvironmentvariable":
      return readVariable(variable, frame);
    case "environment::setenvironmentvariable":
      setVariable(variable, rest[0] ?? NULL, frame);
      return NULL;
    case "string::join":
      return applyOperator("-join", list(rest), first);
    case "string::format":
      return applyOperator("-f", first, list(rest));
    case "regex::replace":
      return applyOperator("-replace", first, list(rest));
    case "scriptblock::create":
      return parseBlock(first, frame);
    default: {
      const usage = usageOf(method);
      return usage === undefined ? UNKNOWN_VALUE : runAsCmdlet(usage, args, frame);
    }
  }
}
