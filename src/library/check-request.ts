import { isRecord } from "../base/collections.ts";
import { quoted } from "../base/text.ts";
import { OPERATIONS, type Request } from "../ir/request.ts";

type Shape = readonly [description: string, fits: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === "string";
const NAME: Shape = ["a string that is not empty", (value) => isText(value) && value !== ""];
const TEXTS: Shape = ["an array of strings", (value) => Array.isArray(value) && value.every(isText)];

const SHAPES = new Map<string, Shape>(
  Object.entries({
    argv: ["an array of at least one string", (value) => TEXTS[1](value) && (value as string[]).length > 0],
    shell: ["a string", isText],
    path: NAME,
    read: NAME,
    changed: TEXTS,
    ran: TEXTS,
    capability: NAME,
    input: ["an object", isRecord],
    context: ["an object", isRecord],
  } satisfies Record<keyof Request, Shape>),
);

/** A caller in JavaScript has no types to keep it from `{ command: "rm" }`, which no rule would match. */
export function checkRequest(request: unknown): void {
  if (!isRecord(request)) throw new TypeError("a request is an object");
  for (const [key, value] of Object.entries(request)) {
    const [description, fits] = SHAPES.get(key) ?? [];
    if (!fits) throw new TypeError(`a request has no field ${quoted(key)}`);
    if (value !== undefined && !fits(value)) throw new TypeError(`${quoted(key)} must be ${description}`);
  }
  if (OPERATIONS.every((key) => request[key] === undefined)) {
    throw new TypeError(`a request needs one of ${OPERATIONS.map(quoted).join(", ")}`);
  }
}
