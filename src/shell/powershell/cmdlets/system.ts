// Cmdlets for the network, processes, packages, databases and disks.
import { UNKNOWN } from "../../../ir/invocation.ts";
import { fetchEffect } from "../../../programs/behaviours/network.ts";
import { capability, changeFolder, pathEffects, textsOf } from "../../../programs/path-effects.ts";
import type { Argument, ProgramStep } from "../../../programs/program.ts";
import { argumentOf, joinTexts, leavesOf, NULL, table, text, textsIn, UNKNOWN_VALUE } from "../values.ts";
import { argvOf, type Cmdlet, type CmdletCall, type CmdletTable } from "./cmdlet.ts";

const URL_SCHEME = /^[a-z][a-z\d+.-]+:\/\//i;

function request(call: CmdletCall): ProgramStep[] {
  return [
    ...(call.has("Uri") ? call.texts("Uri") : [UNKNOWN]).map(fetchEffect),
    ...pathEffects("read", call.cwd, call.files("InFile")),
    ...pathEffects("write", call.cwd, call.files("OutFile")),
  ];
}

const WEB_REQUEST: Cmdlet = {
  usage: `<Uri|Source> OutFile|Destination= InFile= Method= Headers= Body= Form= ContentType= TimeoutSec= UserAgent=
    UseBasicParsing Credential= Authentication= Token= Proxy= WebSession= SessionVariable|SV= MaximumRedirection=
    MaximumRetryCount= RetryIntervalSec= SkipCertificateCheck SkipHttpErrorCheck UseDefaultCredentials
    DisableKeepAlive NoProxy PassThru Resume`,
  steps: request,
  output: () => UNKNOWN_VALUE,
};

/** Splits a command line as a program of Windows does, at the spaces outside double quotes. */
function splitCommandLine(line: string): Argument[] {
  const words = line.match(/(?:\\"|"(?:\\"|[^"])*"?|[^\s"])+/g) ?? [];
  return words.map((word) => ({ text: word.replace(/\\?"/g, (quote) => quote.slice(1)) }));
}

/** The items of `-ArgumentList` are joined by spaces, with no quotes added. */
function startProcess(call: CmdletCall): ProgramStep[] {
  const cwd = call.files("WorkingDirectory").reduce(changeFolder, call.cwd);
  const lines = textsIn(joinTexts(call.get("ArgumentList") ?? NULL, " "));
  const programs = leavesOf(call.get("FilePath"))
    .map(argumentOf)
    .flatMap(textsOf)
    .map((program) => ({ text: program }));
  const started = programs
    .filter((program) => !URL_SCHEME.test(program.text))
    .flatMap((program) => lines.map((line) => [program, ...splitCommandLine(line)]));
  return [
    ...pathEffects("read", call.cwd, call.files("RedirectStandardInput")),
    ...pathEffects("write", call.cwd, [
      ...call.files("RedirectStandardOutput"),
      ...call.files("RedirectStandardError"),
    ]),
    ...started.map((argv): ProgramStep => ({ kind: "command", argv, cwd, detached: true })),
  ];
}

/** `kill` and `pkill` count as commands too, so that a rule on them binds `Stop-Process`. */
function stopProcess(call: CmdletCall): ProgramStep[] {
  const piped = leavesOf(call.get("InputObject") ?? call.frame.input);
  const names = [
    ...call.texts("Name"),
    ...piped.flatMap((leaf) => (leaf.kind === "table" ? textsIn(leaf.entries.get("name")) : [])),
  ];
  const signal = call.has("Force") ? ["-9"] : [];
  const commands =
    names.length > 0
      ? names.map((name) => argvOf("pkill", ...signal, name))
      : [argvOf("kill", ...signal, ...call.texts("Id"))];
  return commands.map((argv) => ({ kind: "command", argv }));
}

const INSTALL: Cmdlet = {
  usage: "<Name>... Scope= Repository= RequiredVersion= MinimumVersion= Version= Source= Force AllowClobber",
  steps: (call) =>
    call.texts("Name").map((name) => capability("package.install", name.includes(UNKNOWN) ? {} : { name })),
};

const FORMAT_DISK: Cmdlet = { usage: "", steps: () => [capability("system.format_disk")] };

/** The cmdlets of Azure and AWS that delete, less those that only forget a login. They are too many to list. */
export function cloudCmdlet(name: string): Cmdlet | undefined {
  const service = /^remove-(az(?!account|context|environment)|s3|ec2|rds|ddb|cfn|ecs|eks|iam)/.exec(name)?.[1];
  const program = service === "az" ? "az" : "aws";
  return service ? { usage: "", steps: () => [capability("cloud.delete", { program })] } : undefined;
}

export const SYSTEM_CMDLETS: CmdletTable = {
  "Invoke-WebRequest|iwr|curl|wget": WEB_REQUEST,
  "Invoke-RestMethod|irm": WEB_REQUEST,
  "Start-BitsTransfer": { ...WEB_REQUEST, usage: "<Uri|Source> <OutFile|Destination> DisplayName= Priority=" },
  "Send-MailMessage": {
    usage: "<To> <Subject> <Body> From= SmtpServer= Attachments=",
    steps: (call) => [capability("email.send"), ...pathEffects("read", call.cwd, call.files("Attachments"))],
  },
  "Start-Process|saps|start": {
    usage: `<FilePath|PSPath|Path> <ArgumentList|Args>... WorkingDirectory= RedirectStandardInput|RSI=
      RedirectStandardOutput|RSO= RedirectStandardError|RSE= WindowStyle= Verb= Credential= Environment= Wait PassThru
      NoNewWindow|nnw`,
    steps: startProcess,
    output: () => UNKNOWN_VALUE,
  },
  "Get-Process|gps|ps": {
    usage: "<Name|ProcessName> Id|PID= IncludeUserName",
    output: (call) =>
      call.has("Name") ? table(new Map([["name", call.get("Name") ?? text(UNKNOWN)]])) : UNKNOWN_VALUE,
  },
  "Stop-Process|spps|kill": { usage: "<Id> Name|ProcessName= InputObject= Force PassThru", steps: stopProcess },
  "Invoke-Sqlcmd": {
    usage: "<Query> InputFile= ServerInstance= Database= Username= Password= ConnectionString=",
    steps: (call, process) => call.texts("Query").flatMap((sql) => call.stepsOf(process, "sqlcmd", "-Q", sql)),
    output: () => UNKNOWN_VALUE,
  },
  "Install-Module": INSTALL,
  "Install-Package": INSTALL,
  "Install-PSResource": INSTALL,
  "Format-Volume": FORMAT_DISK,
  "Clear-Disk": FORMAT_DISK,
  "Remove-Partition": FORMAT_DISK,
};
