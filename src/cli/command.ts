import type { ExitCode } from "../base/errors.ts";

export type CliOption =
  | { readonly help: string }
  | {
      readonly help: string;
      /** The name of its value, as help shows it. */
      readonly value: string;
      readonly repeatable?: boolean;
      readonly choices?: readonly string[];
    };

/** By the name that is typed after `--`. */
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

export interface Call<O extends Options = Options> {
  readonly operands: readonly string[];
  readonly flags: Flags<O> & Flags<typeof SHARED_OPTIONS>;
  /** The project's folder, absolute. */
  readonly root: string;
  /** What a typed path is relative to: `--dir` if it was given, else the current folder. */
  readonly cwd: string;
}

export interface Report {
  /** The envelope's `data`. */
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
  /** The envelope's `kind`, where it is not `policy.` and the name's words. */
  readonly kind?: string;
  /** In commander's notation: `<id...>`. */
  readonly operands?: string;
  /** Whether its operands count only after `--`. */
  readonly needsDashes?: boolean;
  readonly summary: string;
  readonly options: O;
  /** Gives no report where the command has printed for itself. */
  run(call: Call<O>): Report | undefined | Promise<Report | undefined>;
}

export interface CommandSection {
  /** Its heading in `policy --help`. */
  readonly heading: string;
  readonly commands: readonly Command[];
  /** The summary of each group of commands, by its words: `checkpoint`. */
  readonly groups?: Readonly<Record<string, string>>;
}

/** Infers the types of a command's flags from its options. */
export function defineCommand<const O extends Options>(command: Command<O>): Command {
  return command as Command;
}
