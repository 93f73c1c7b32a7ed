import path from "node:path";
import { badArguments, type ExitCode } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { relativePath } from "../io/files.ts";

export type CliOption =
  | { readonly help: string }
  | {
      readonly help: string;
      /** The placeholder for the option's value in `--help`. */
      readonly value: string;
      readonly repeatable?: boolean;
      readonly choices?: readonly string[];
    };

/** A command's options, by their names without the leading `--`. */
export type Options = Readonly<Record<string, CliOption>>;

type ValueOf<O> = O extends { readonly repeatable: true }
  ? readonly string[]
  : O extends { readonly choices: readonly (infer Choice)[] }
    ? Choice | undefined
    : O extends { readonly value: string }
      ? string | undefined
      : boolean;

export type Flags<O extends Options> = { readonly [Name in keyof O]: ValueOf<O[Name]> };

export const SHARED_OPTIONS = {
  dir: { value: "path", help: "the project's folder (default: found from the current one)" },
  json: { help: "print one JSON object" },
  quiet: { help: "print only problems" },
  verbose: { help: "print more detail" },
  yes: { help: "take the default answer to every question" },
  "no-interactive": { help: "never ask a question" },
} as const satisfies Options;

export interface CommandCall<O extends Options = Options> {
  readonly operands: readonly string[];
  readonly flags: Flags<O> & Flags<typeof SHARED_OPTIONS>;
  /** The project's folder, absolute. */
  readonly root: string;
  /** The base of relative paths in the arguments: `--dir` if it was given, else the current folder. */
  readonly cwd: string;
  /** Shows what a long command is doing. Absent under `--json` and `--quiet`. */
  readonly onPhase?: (doing: string) => void;
}

export interface CommandResult {
  /** The `data` field of the `--json` output. */
  readonly data: object;
  /** For standard output, without `--json`. It may be styled; control characters are escaped later. */
  readonly text: () => string;
  /** Diagnostics for standard error, without `--json`. `--quiet` keeps them. */
  readonly problems?: () => string;
  readonly exit?: ExitCode;
}

export interface Command<O extends Options = Options> {
  /** One word, or a group and its verb: `checkpoint list`. */
  readonly name: string;
  /** The `kind` field of the `--json` output. It defaults to `policy.` and the name's words, joined by dots. */
  readonly kind?: string;
  /** In commander's notation: `<id...>`. */
  readonly operands?: string;
  /** Whether operands are accepted only after `--`. */
  readonly needsDashes?: boolean;
  readonly summary: string;
  /** Command lines for `--help`, without the leading `policy`. */
  readonly examples?: readonly string[];
  readonly options?: O;
  /** Returns undefined if the command has printed its own output. */
  run(call: CommandCall<O>): CommandResult | undefined | Promise<CommandResult | undefined>;
}

export interface CommandSection {
  /** The section's heading in `policy --help`. */
  readonly heading: string;
  readonly commands: readonly Command[];
  /** The summary of each group of commands, by its words: `checkpoint`. */
  readonly groups?: Readonly<Record<string, string>>;
}

/** Infers the types of a command's flags from its options. */
export function defineCommand<const O extends Options>(command: Command<O>): Command {
  return command as Command;
}

/** Converts a path from the command line to a project-relative one. Throws if it is outside the project. */
export function projectPath({ root, cwd }: Pick<CommandCall, "root" | "cwd">, typed: string): string {
  const relative = relativePath(root, path.resolve(cwd, typed));
  if (relative.split("/")[0] === ".." || path.isAbsolute(relative))
    throw badArguments(`${quoted(typed)} is outside the project`);
  return relative;
}
