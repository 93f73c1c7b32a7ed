// https://developers.openai.com/codex/hooks
import type { BeforeTool, Reply } from "../../src/host/events.ts";
import {
  commonReply,
  fileTool,
  type MessageFields,
  requiredText,
  rewrittenInput,
  shellTool,
  specificOutput,
  splitMcpName,
} from "../../src/host/protocol.ts";
import type { Host } from "../host.ts";
import { backEnd } from "./backend.lazy.ts";
import { headless } from "./headless.lazy.ts";
import { codexInfo } from "./info.ts";
import { resultOf } from "./transcript-result.ts";
import { transcript } from "./transcript.lazy.ts";

/**
 * Codex treats `ask` and `continue: false` as a failed hook, and runs the call. So every answer but `pass` is a denial.
 */
function beforeToolOutput({ call }: BeforeTool, reply: Reply): MessageFields {
  if (reply.answer !== "pass") return { permissionDecision: "deny", permissionDecisionReason: reply.message };
  const updatedInput = rewrittenInput(call.input, reply);
  // Codex accepts `updatedInput` only with `allow`, which here grants nothing: its rules and sandbox still apply.
  return { permissionDecision: updatedInput && "allow", updatedInput, additionalContext: reply.message || undefined };
}

export const codex: Host = {
  ...codexInfo,
  backEnd,
  transcript,
  headless,
  tools: {
    Bash: shellTool("system"),
    apply_patch: (input) => [{ kind: "patch", patch: requiredText(input, "command") }],
    view_image: fileTool("read", "path"),
  },
  canAsk: false,
  tellsAgentAt: "before_tool",
  mcpTools: (name) => splitMcpName(name, "mcp__", "__"),
  resultOf,
  render(event, reply) {
    const systemMessage = reply.notice;
    if (event.kind === "before_tool") {
      return { hookSpecificOutput: specificOutput("PreToolUse", beforeToolOutput(event, reply)), systemMessage };
    }
    return commonReply(event, reply);
  },
};
