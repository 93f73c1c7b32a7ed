/** One question to a policy. Tests and witnesses have the same form. */
export interface Request {
  /** A command, word for word. */
  readonly argv?: readonly string[];
  /** A shell script. */
  readonly shell?: string;
  /** A path to write, relative to `context.cwd`. `~/` is the home folder. */
  readonly path?: string;
  /** A path to read, relative to `context.cwd`. */
  readonly read?: string;
  /** The paths of a diff, relative to the project. */
  readonly changed?: readonly string[];
  /** The checks that passed on that diff, by name or as commands. */
  readonly ran?: readonly string[];
  /** A dotted name, such as `payments.refund`. */
  readonly capability?: string;
  /** The capability's arguments. */
  readonly input?: Readonly<Record<string, unknown>>;
  /** What conditions see as `context.*`. `cwd` is relative to the project, and is its root by default. */
  readonly context?: Readonly<Record<string, unknown>>;
}

/** The fields that each describe an operation. A request needs one. */
export const OPERATIONS = ["argv", "shell", "path", "read", "changed", "capability"] as const;
