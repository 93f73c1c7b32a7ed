// Parses an agent's answer to the brief. Only its structure is checked here; each proposal is verified separately.
import { isRecord } from "../../base/collections.ts";
import { UserError, messageOf } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { clipped, oneLine } from "../../base/text.ts";

export interface Answer {
  readonly proposals: readonly unknown[];
  readonly reject: readonly { readonly id: string; readonly reason: string }[];
}

const MAX_REASON_LENGTH = 300;

/** Extracts the JSON, which a model often wraps in a fence or in sentences. */
function jsonIn(text: string): string {
  const fenced = /^```(?:json)?\s*\n(\{[^]*)^```/m.exec(text)?.[1] ?? text;
  return fenced.trimStart().startsWith("[") ? fenced : fenced.slice(fenced.indexOf("{"), fenced.lastIndexOf("}") + 1);
}

/** `from` names the answer in an error. A field that is `null` counts as absent. */
export function parseAnswer(text: string, from: string): Answer {
  const unreadable = (problem: string): UserError =>
    new UserError("invalid_answer", `${from} is not an answer to the brief: ${problem}`);
  const json = jsonIn(text);
  if (json === "") throw unreadable(text.trim() === "" ? "it is empty" : "it holds no complete JSON object");
  let parsed: unknown;
  try {
    parsed = JSON.parse(json, (_, value: unknown) => value ?? undefined);
  } catch (error) {
    throw unreadable(`it is not valid JSON (${oneLine(messageOf(error))})`);
  }
  if (!isRecord(parsed) || (parsed.proposals ?? parsed.reject) === undefined) {
    throw unreadable("it must be an object with a list `proposals`");
  }
  const { proposals = [], reject = [] } = parsed;
  if (!Array.isArray(proposals) || !Array.isArray(reject)) throw unreadable("`proposals` and `reject` must be lists");
  if (proposals.length > LIMITS.proposals) throw unreadable(`it has more than ${LIMITS.proposals} proposals`);
  return {
    proposals: Array.from(proposals),
    reject: Array.from(reject, (entry: unknown) => {
      if (!isRecord(entry) || typeof entry.id !== "string") throw unreadable("each entry of `reject` needs an `id`");
      const reason = typeof entry.reason === "string" ? clipped(oneLine(entry.reason), MAX_REASON_LENGTH) : "";
      return { id: entry.id, reason };
    }),
  };
}
