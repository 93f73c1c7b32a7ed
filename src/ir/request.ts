import { isRecord } from "../base/collections.ts";
import { quoted } from "../base/text.ts";

/** One question to a policy. Tests and witnesses have the same form. */
export interface Request {
  /** A command, word for word. */
  readonly argv?: readonly string[];
  /** A shell script. */
  readonly shell?: string;
  /** A PowerShell script. */
  readonly powershell?: string;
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

const isText = (value: unknown): boolean => typeof value === "string";
const isTexts = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);

const TYPES = {
  text: { description: "a string", fits: isText },
  name: { description: "a string that is not empty", fits: (value) => isText(value) && value !== "" },
  list: { description: "an array of strings", fits: isTexts },
  words: { description: "an array of at least one string", fits: (value) => isTexts(value) && value.length > 0 },
  object: { description: "an object", fits: isRecord },
} satisfies Record<string, { description: string; fits(value: unknown): boolean }>;

export interface RequestField {
  readonly type: keyof typeof TYPES;
  /** Whether it describes an operation. A request needs one such field. */
  readonly isOperation?: boolean;
  /** How the audit log keeps it: whole, or with secrets and file contents cut from a script, words or named values. */
  readonly logged: "whole" | "script" | "powershell" | "words" | "values";
  /** The option of `policy check` that sets it. */
  readonly flag?: { readonly value: string; readonly help: string; readonly repeatable?: true };
}

export const REQUEST_FIELDS = {
  argv: { type: "words", isOperation: true, logged: "words" },
  shell: {
    type: "text",
    isOperation: true,
    logged: "script",
    flag: { value: "text", help: "a shell script; it is parsed and never run" },
  },
  powershell: {
    type: "text",
    isOperation: true,
    logged: "powershell",
    flag: { value: "text", help: "a PowerShell script; it is parsed and never run" },
  },
  path: { type: "name", isOperation: true, logged: "whole", flag: { value: "path", help: "a file to write" } },
  read: { type: "name", isOperation: true, logged: "whole", flag: { value: "path", help: "a file to read" } },
  changed: {
    type: "list",
    isOperation: true,
    logged: "whole",
    flag: { value: "path", repeatable: true, help: "a path in the diff to land, relative to the project" },
  },
  ran: {
    type: "list",
    logged: "whole",
    flag: { value: "check", repeatable: true, help: "a check that has passed, by its name or as its command" },
  },
  capability: {
    type: "name",
    isOperation: true,
    logged: "whole",
    flag: { value: "name", help: "a capability, such as payments.refund" },
  },
  input: {
    type: "object",
    logged: "values",
    flag: { value: "json", help: "the capability's arguments, as an object" },
  },
  context: {
    type: "object",
    logged: "whole",
    flag: { value: "key=value", repeatable: true, help: "a fact for conditions, such as branch=main" },
  },
} as const satisfies Record<keyof Request, RequestField>;

const FIELDS = new Map<string, RequestField>(Object.entries(REQUEST_FIELDS));

export const OPERATIONS = [...FIELDS].flatMap(([name, { isOperation }]) =>
  isOperation ? (name as keyof Request) : [],
);

export function requestField(name: string): RequestField | undefined {
  return FIELDS.get(name);
}

/** Why a value is not a request, or undefined if it is one. */
export function requestError(request: unknown): string | undefined {
  if (!isRecord(request)) return "a request is an object";
  for (const [name, value] of Object.entries(request)) {
    const field = FIELDS.get(name);
    if (!field) return `a request has no field ${quoted(name)}`;
    const { description, fits } = TYPES[field.type];
    if (value !== undefined && !fits(value)) return `${quoted(name)} must be ${description}`;
  }
  const hasOperation = OPERATIONS.some((name) => request[name] !== undefined);
  return hasOperation ? undefined : `a request needs one of ${OPERATIONS.map(quoted).join(", ")}`;
}
