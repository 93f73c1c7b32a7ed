// What the standard libraries of Python and JavaScript do to files and processes.
import type { WrittenText } from "../../../ir/effect.ts";
import { UNKNOWN } from "../../../ir/invocation.ts";
import type { CodeSummary } from "./syntax.ts";
import { isList, modeOf, OPENS_FILE, resolveCalls, type ResolvedCall, stringOf } from "./values.ts";

/** One call of inline code. Any text may hold `UNKNOWN`. */
export type CodeAction =
  | { readonly kind: "read" | "write" | "chdir"; readonly path: string; readonly content?: WrittenText }
  /** The call does to files what this command would, but starts no program. */
  | { readonly kind: "file-command"; readonly argv: readonly string[] }
  | { readonly kind: "command"; readonly argv: readonly string[]; readonly cwd?: string }
  | { readonly kind: "script"; readonly script: string; readonly cwd?: string };

type LibraryFunction = (call: ResolvedCall) => CodeAction[];

function pathOf(call: ResolvedCall): string {
  return stringOf(call.args[0] ?? call.options.get("file") ?? call.options.get("path"));
}

function writes(appends: boolean): LibraryFunction {
  return (call) => {
    const text = stringOf(call.args[1]);
    const flag = stringOf(call.options.get("flag") ?? "w");
    const content = text === UNKNOWN ? undefined : { text, appends: appends || flag.includes("a") };
    return [{ kind: "write", path: pathOf(call), content }];
  };
}

/** `count` is the number of paths. `-r` is added if the call has the option `recursive`. */
function like(command: string, count = 1): LibraryFunction {
  return (call) => {
    const flags = call.options.get("recursive") === "true" ? ["-r"] : [];
    const paths = [pathOf(call), stringOf(call.args[1] ?? call.options.get("dst"))].slice(0, count);
    return [{ kind: "file-command", argv: [...command.split(" "), ...flags, "--", ...paths] }];
  };
}

function open(call: ResolvedCall): CodeAction[] {
  const [path, mode] = [pathOf(call), modeOf(call)];
  const accesses = [
    ...(mode.includes("r") ? ["read" as const] : []),
    ...(/[wax+]/.test(mode) ? ["write" as const] : []),
  ];
  return accesses.map((kind) => ({ kind, path }));
}

function folderOf(call: ResolvedCall): string | undefined {
  const cwd = call.options.get("cwd");
  return cwd === undefined ? undefined : stringOf(cwd);
}

function runScript(call: ResolvedCall): CodeAction[] {
  return [{ kind: "script", script: stringOf(call.args[0]), cwd: folderOf(call) }];
}

/** Python takes a list of words, and JavaScript a program and then a list. Both have the option `shell`. */
function runCommand(call: ResolvedCall): CodeAction[] {
  const [first = call.options.get("args"), second] = call.args;
  const argv = isList(first) ? first : [stringOf(first), ...(isList(second) ? second : [])];
  const usesShell = (call.options.get("shell") ?? "false") !== "false";
  if (!usesShell) return [{ kind: "command", argv, cwd: folderOf(call) }];
  return [{ kind: "script", script: (isList(first) ? argv.slice(0, 1) : argv).join(" "), cwd: folderOf(call) }];
}

/** Each key lists functions by the names that `resolveCalls` gives. `Path` is short for `pathlib.Path`. */
const FUNCTIONS: Readonly<Record<string, LibraryFunction>> = {
  "Path.read_text|Path.read_bytes|fs.readFile|fs.createReadStream|Deno.readFile|Deno.readTextFile": (call) => [
    { kind: "read", path: pathOf(call) },
  ],
  "Path.write_text|Path.write_bytes|file.write|fs.writeFile|fs.outputFile|Deno.writeTextFile|Bun.write": writes(false),
  "appended file.write|fs.appendFile": writes(true),
  "Path.touch|Path.chmod|os.chmod|os.truncate|fs.createWriteStream|fs.truncate|fs.chmod|Deno.writeFile": like("touch"),
  "Path.mkdir|os.mkdir|os.makedirs|fs.mkdir": like("mkdir"),
  "Path.unlink|Path.rmdir|os.remove|os.unlink|os.rmdir|fs.unlink|fs.rm|fs.rmdir|Deno.remove": like("rm"),
  "shutil.rmtree|fs.remove|fs.emptyDir": like("rm -r"),
  "Path.rename|Path.replace|os.rename|os.replace|shutil.move|fs.rename|Deno.rename": like("mv", 2),
  "shutil.copy|shutil.copy2|shutil.copyfile|fs.copyFile|fs.cp|Deno.copyFile": like("cp", 2),
  "shutil.copytree": like("cp -rT", 2),
  "os.symlink|os.link|fs.symlink|fs.link": like("ln", 2),
  "os.chdir|process.chdir|Deno.chdir": (call) => [{ kind: "chdir", path: pathOf(call) }],
  "os.system|os.popen|subprocess.getoutput|subprocess.getstatusoutput|child_process.exec": runScript,
  "subprocess.run|subprocess.call|subprocess.check_call|subprocess.check_output|subprocess.Popen": runCommand,
  "child_process.spawn|child_process.execFile|Bun.spawn": runCommand,
  "os.execv|os.execvp": ({ args: [, argv] }) => (isList(argv) ? [{ kind: "command", argv }] : []),
};

export function actionsOf(summary: CodeSummary, home: string): CodeAction[] {
  const byName = new Map(Object.entries(FUNCTIONS).flatMap(([key, run]) => key.split("|").map((name) => [name, run])));
  return resolveCalls(summary, home).flatMap((call) =>
    OPENS_FILE.test(call.name) ? open(call) : (byName.get(call.name.replace(/^pathlib\./, ""))?.(call) ?? []),
  );
}
