// One policy's verdict on one request.
import { resolvePath } from "../base/paths.ts";
import type { Effect, PathEffect } from "../ir/effect.ts";
import type { Request, ToolRequest } from "../ir/request.ts";
import type { Revision } from "../ir/written.ts";
import { basicAccess, isChangeKind } from "../kinds/protected-path/rule.ts";
import { mcpFileEffects } from "../programs/mcp-files.lazy.ts";
import { scriptOf } from "../shell/quote.ts";
import type { EvalContext } from "./context.ts";
import { evaluateDiff } from "./diffs.ts";
import { evaluateEffect } from "./effects.ts";
import { evaluateScript } from "./scripts.ts";
import { combine, type Verdict } from "./verdict.ts";
import { evaluateMessage, evaluateEditedText } from "./written.ts";

/** `mcp.mail.sendEmail` and `mcp.gmail.send_message`, and not `mcp.slack.send_message` or `mcp.gmail.list_senders`. */
const SENDS_EMAIL = /^mcp\.(?:.*send[_-]?e?mail|.*e?mail[_-]?send|[^.]*mail[^.]*\.(?:send|reply|forward))(?!er)/i;

function evaluateEffects(context: EvalContext, effects: readonly Effect[]): Verdict {
  return { ...combine(effects.map((effect) => evaluateEffect(context, effect))), effects };
}

function evaluateFile(context: EvalContext, typed: string, { access = "write", added, write }: ToolRequest): Verdict {
  const { cwd, system } = context;
  const path = typed.startsWith("~/") ? resolvePath(system.home, `.${typed.slice(1)}`) : resolvePath(cwd, typed);
  const change = isChangeKind(access) ? access : undefined;
  const effect: PathEffect = { ...write, kind: "path", access: basicAccess(access), change, path, recursive: false };
  const verdict = evaluateEffects(context, [effect]);
  if (added === undefined || context.isInScope?.(effect) === false) return verdict;
  const revision = (): Revision => ({ text: added.replaceAll("\r\n", "\n"), earlier: [] });
  return { ...combine([verdict, evaluateEditedText(context, path, revision)]), effects: verdict.effects };
}

function evaluateCapability(context: EvalContext, capability: string, input: Request["input"] = {}): Verdict {
  const names = SENDS_EMAIL.test(capability) ? [capability, "email.send"] : [capability];
  const files = capability.startsWith("mcp.")
    ? mcpFileEffects({ name: capability, input }, context.cwd, context.system.home)
    : [];
  return evaluateEffects(context, [...names.map((name): Effect => ({ kind: "capability", name, input })), ...files]);
}

/** The verdict on each operation that a request describes, by the operation's name. */
export function evaluateOperations(context: EvalContext, request: Request): [string, Verdict][] {
  const {
    argv,
    shell,
    powershell,
    path,
    read,
    changed,
    ran = [],
    capability,
    input,
    message,
    text_of = "commit",
  } = request;
  const operations: [string, Verdict][] = [];
  if (path !== undefined) operations.push(["write", evaluateFile(context, path, request)]);
  if (read !== undefined) operations.push(["read", evaluateFile(context, read, { access: "read" })]);
  if (message !== undefined) operations.push(["message", evaluateMessage(context, { of: text_of, text: message })]);
  if (argv !== undefined) operations.push(["command", evaluateScript(context, scriptOf(argv))]);
  if (shell !== undefined) operations.push(["script", evaluateScript(context, shell)]);
  if (powershell !== undefined) operations.push(["PowerShell script", evaluateScript(context, powershell, true)]);
  if (changed !== undefined) operations.push(["diff", evaluateDiff(context, changed, ran)]);
  if (capability !== undefined) operations.push(["capability", evaluateCapability(context, capability, input)]);
  return operations;
}
