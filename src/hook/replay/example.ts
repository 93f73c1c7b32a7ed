import { clipped } from "../../base/text.ts";
import { abridge } from "../../controls/audit/abridge.ts";
import { maskSecrets } from "../../credentials/mask.ts";
import type { Objection } from "../../engine/calls.ts";
import { showRequest } from "../../engine/show-request.ts";

const MAX_EXAMPLE_LENGTH = 160;

/** A long script is shown from the command that the rule objects to. */
function excerpt(text: string, [program = "", argument = ""]: readonly string[]): string {
  if (text.length <= MAX_EXAMPLE_LENGTH) return text;
  const start = [`${program} ${argument}`, program].map((words) => text.indexOf(words)).find((index) => index >= 0);
  return clipped(start && program ? `…${text.slice(start)}` : text, MAX_EXAMPLE_LENGTH);
}

/** The request that a rule objects to, in words. Like the audit log, it has no secret and no content of a file. */
export function exampleOf({ request, command }: Objection): string {
  const { context, ...operation } = abridge(request);
  const text = maskSecrets(showRequest(operation, (words) => words));
  const folder = typeof context?.cwd === "string" && context.cwd !== "." ? ` (in ${maskSecrets(context.cwd)})` : "";
  return excerpt(text, command?.invocation.argv ?? []) + folder;
}
