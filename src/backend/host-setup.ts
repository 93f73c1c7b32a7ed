// What `init`, `doctor`, `import` and `managed` need to know about a host.
import { parse } from "jsonc-parser";
import { parse as parseToml, TomlError } from "smol-toml";
import { valueAt } from "../base/collections.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import { BYPASS_VARIABLE, turnsBypassOn } from "../ir/bypass.ts";
import type { OperatingSystem } from "../ir/files.ts";
import type { Policy } from "../ir/policy.ts";
import type { RuleSpec } from "../ir/rule-spec.ts";
import type { HostEntry, Output, Target } from "./target.ts";

/** The machine on which `doctor` runs. Paths are native. */
export interface UserMachine {
  /** The project's root, then the top of its repository, then that of the main checkout. Links are resolved. */
  readonly roots: readonly string[];
  /** Whether the project is a subfolder of its repository. */
  readonly isInSubfolder?: boolean;
  readonly home: string;
  readonly os: OperatingSystem;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Undefined for a file that is absent or cannot be read. */
  readonly read: (path: string) => string | undefined;
}

export interface HookProblem {
  readonly code: string;
  readonly message: string;
  readonly remedy: string;
  /** Whether the problem keeps the host from enforcing the policy here and now. */
  readonly blocking: boolean;
}

/** How to run the wired hook on one tool call. */
export interface HookProbe {
  /** Shell text, which is run at the project's root. */
  readonly command: string;
  readonly message: object;
}

/** A rule, or why an entry has no faithful translation. */
export type ImportResult = Omit<RuleSpec, "id"> | string;

/** A deny or ask entry in one of the host's own files. */
export interface ForeignEntry {
  readonly file: string;
  /** The entry as the file spells it. */
  readonly entry: string;
  readonly result: ImportResult;
}

export interface ManagedInput {
  /** The organisation's rules, as one layer. */
  readonly policy: Policy;
  readonly os: OperatingSystem;
  /** The command that runs the installed hook for this host. */
  readonly command: string;
  /** The entries that wire the hook in a project, with `command` in place of theirs. */
  readonly hooks: readonly HostEntry[];
}

export interface ManagedFile {
  /** Its path below the host's folder in `--out`, and below `managedFolder` once it is installed. */
  readonly path: string;
  readonly text: string;
}

export interface HostSetup {
  /** The targets that `init` picks for the host. The default is the AGENTS.md block. */
  readonly targets?: readonly string[];
  /** Finds what keeps the hook from running outside the project's files: trust, and the user's or managed settings. */
  checkMachine?(machine: UserMachine, files: ProjectFiles, wired: readonly Output[]): HookProblem[];
  /** Replaces the default probe, which sends `message` to the command of the first wired entry. */
  probe?(message: object): HookProbe;
  /** Reads the host's deny and ask entries. It may include entries that we generated. */
  foreignEntries?(files: ProjectFiles): ForeignEntry[];
  /** Absent for a host that has no managed configuration. */
  readonly managed?: {
    readonly folders: Readonly<Record<OperatingSystem, string>>;
    files(input: ManagedInput): ManagedFile[];
  };
}

/** The value under `keys` in a JSON file that may have comments, or may be absent. */
export function jsonValue(text: string | undefined, ...keys: readonly string[]): unknown {
  return valueAt(parse((text ?? "").replace(/^\uFEFF/, "")), keys);
}

/** The value under `keys` in a TOML file. Undefined if the file is absent or invalid, which its host reports itself. */
export function tomlValue(text: string | undefined, ...keys: readonly string[]): unknown {
  try {
    return valueAt(parseToml((text ?? "").replace(/^\uFEFF/, "")), keys);
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

export function hookProblem(code: string, message: string, remedy: string, blocking = true): HookProblem {
  return { code, message, remedy, blocking };
}

export function switchedOffIn(file: string, setting: string): HookProblem {
  return hookProblem("switched_off", `\`${setting}\` in ${file} switches the hook off`, "Remove that setting.");
}

/** `value` is what a file sets the bypass variable to, in the environment that the host gives the hook. */
export function bypassedIn(file: string, value: unknown): HookProblem[] {
  const problem = hookProblem("bypassed", `${file} sets ${BYPASS_VARIABLE}`, "Remove it from that file.");
  return turnsBypassOn(value) ? [problem] : [];
}

/** For a host whose record of trusted folders is absent, as before its first start. */
export function trustUnknown(file: string, remedy: string): HookProblem {
  const message = `there is no ${file}, so it is not known whether the folder is trusted`;
  return hookProblem("trust_unknown", message, remedy, false);
}

/** The settings object that holds these entries and nothing else. */
export function settingsOf(entries: readonly HostEntry[]): Record<string, unknown> {
  const settings: Record<string, unknown> = {};
  for (const { at, value } of entries) {
    const parent = at.slice(0, -1).reduce((object, key) => (object[key] ??= {}) as typeof settings, settings);
    if (at.length === 0) Object.assign(settings, value);
    else ((parent[at.at(-1) ?? ""] ??= []) as unknown[]).push(value);
  }
  return settings;
}

export function managedJson(path: string, entries: readonly HostEntry[]): ManagedFile {
  return { path, text: `${JSON.stringify(settingsOf(entries), undefined, 2)}\n` };
}

const COMMAND_KEYS = new Set(["command", "commandWindows", "bash", "powershell", "windows"]);

/** A hook's entry, with `command` in place of its command for each shell. */
export function withCommand(entry: HostEntry, command: string): HostEntry {
  return JSON.parse(JSON.stringify(entry, (key, value: unknown) => (COMMAND_KEYS.has(key) ? command : value)));
}

/** The text of the one whole file that a target generates. */
export function fileTextOf(target: Target, policy: Policy): string {
  return target.emit(policy).outputs.find((output) => output.kind === "file")?.text ?? "";
}

export function entriesIn(outputs: readonly Output[]): HostEntry[] {
  return outputs.flatMap((output) => (output.kind === "entries" ? output.entries : []));
}
