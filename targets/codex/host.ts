// https://developers.openai.com/codex/hooks
import type { BeforeTool, Reply } from "../../src/host/events.ts";
import {
  type MessageFields,
  requiredText,
  rewrittenInput,
  specificOutput,
  splitMcpName,
  touches,
} from "../../src/host/protocol.ts";
import type { Host } from "../host.ts";
import { backEnd } from "./backend.lazy.ts";
import { headless } from "./headless.lazy.ts";
import { codexInfo } from "./info.ts";
import { resultOf } from "./transcript-result.ts";
import { transcript } from "./transcript.lazy.ts";

/** Codex takes `ask` and `continue: false` for a failed hook and runs the call, so all but a pass is a plain denial. */
function beforeToolOutput({ call }: BeforeTool, reply: Reply): MessageFields {
  if (reply.answer !== "pass") return { permissionDecision: "deny", permissionDecisionReason: reply.message };
  const updatedInput = rewrittenInput(call.input, reply);
  // A new input is taken only beside `allow`, which here grants nothing: the rules and the sandbox still apply.
  return { permissionDecision: updatedInput && "allow", updatedInput, additionalContext: reply.message || undefined };
}

export const codex: Host = {
  ...codexInfo,
  backEnd,
  transcript,
  headless,
  events: { PreToolUse: "before_tool", PostToolUse: "after_tool", UserPromptSubmit: "prompt", Stop: "stop" },
  tools: {
    Bash: (input) => [{ kind: "shell", script: requiredText(input, "command") }],
    apply_patch: (input) => [{ kind: "patch", patch: requiredText(input, "command") }],
    view_image: touches("read", "path"),
  },
  canAsk: false,
  tellsAgentAt: "before_tool",
  mcpTool: (name) => splitMcpName(name, "__"),
  resultOf,
  render(event, reply) {
    const systemMessage = reply.notice;
    if (event.kind === "before_tool") {
      return { hookSpecificOutput: specificOutput("PreToolUse", beforeToolOutput(event, reply)), systemMessage };
    }
    return reply.answer === "pass" ? { systemMessage } : { decision: "block", reason: reply.message, systemMessage };
  },
};
