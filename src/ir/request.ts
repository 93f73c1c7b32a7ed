import { isRecord } from "../base/collections.ts";
import { joined, quoted } from "../base/text.ts";
import type { PathEffect } from "./effect.ts";
import type { Access } from "./rule.ts";
import { CHANGE_KINDS, type ChangeKind, MESSAGE_KINDS, type MessageKind } from "./written.ts";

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
  /** The lines that the write adds to `path`. */
  readonly added?: string;
  /** What is done to `path`. The default is `write`, which creates it or modifies it according to `HEAD`. */
  readonly access?: Access | ChangeKind;
  /** A commit message, the title or body of a pull request, or the name of a new branch. */
  readonly message?: string;
  /** Which of those `message` is. The default is `commit`. */
  readonly text_of?: MessageKind;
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

/** A request that the hook makes for a host's tool. `write` is no public field, and never reaches the audit log. */
export interface ToolRequest extends Request {
  readonly write?: Pick<PathEffect, "content" | "edit" | "deletes">;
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
  readonly logged: "whole" | "script" | "powershell" | "words" | "values" | "without env" | "never";
  /** The field that this one qualifies. */
  readonly needs?: keyof Request;
  /** The option of `policy check` that sets it. */
  readonly flag?: {
    readonly value: string;
    readonly help: string;
    readonly repeatable?: true;
    readonly choices?: readonly string[];
  };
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
  added: {
    type: "text",
    needs: "path",
    logged: "never",
    flag: { value: "text", help: "the lines that are added to --path" },
  },
  access: {
    type: "name",
    needs: "path",
    logged: "whole",
    flag: { value: "access", choices: ["write", "read", "commit", ...CHANGE_KINDS], help: "what is done to --path" },
  },
  message: {
    type: "text",
    isOperation: true,
    logged: "values",
    flag: { value: "text", help: "a commit message, or the text that --text-of names" },
  },
  text_of: {
    type: "name",
    needs: "message",
    logged: "whole",
    flag: { value: "kind", choices: MESSAGE_KINDS, help: "what --message is" },
  },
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
    logged: "without env",
    flag: { value: "key=value", repeatable: true, help: "a fact for conditions, such as branch=main" },
  },
} as const satisfies Record<keyof Request, RequestField>;

const FIELDS = new Map<string, RequestField>(Object.entries(REQUEST_FIELDS));

export const OPERATIONS = Object.keys(REQUEST_FIELDS).filter(
  (name) => FIELDS.get(name)?.isOperation,
) as (keyof Request)[];

export function requestField(name: string): RequestField | undefined {
  return FIELDS.get(name);
}

/** Why a value is not a request, or undefined if it is one. */
export function requestError(request: unknown): string | undefined {
  if (!isRecord(request)) return "a request is an object";
  for (const [name, value] of Object.entries(request)) {
    const field = FIELDS.get(name);
    if (!field) return `a request has no field ${quoted(name)}`;
    if (value === undefined) continue;
    const { description, fits } = TYPES[field.type];
    if (!fits(value)) return `${quoted(name)} must be ${description}`;
    const choices = field.flag?.choices;
    if (choices && !choices.includes(value as string))
      return `${quoted(name)} must be ${joined(choices.map(quoted), "or")}`;
    if (field.needs && request[field.needs] === undefined) return `${quoted(name)} needs ${quoted(field.needs)}`;
  }
  const hasOperation = OPERATIONS.some((name) => request[name] !== undefined);
  return hasOperation ? undefined : `a request needs one of ${OPERATIONS.map(quoted).join(", ")}`;
}
