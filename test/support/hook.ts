import { compiled } from "./project.ts";

const EVENTS = {
  claude: { before: "PreToolUse", after: "PostToolUse", prompt: "UserPromptSubmit", stop: "Stop", shell: "Bash" },
  codex: { before: "PreToolUse", after: "PostToolUse", prompt: "UserPromptSubmit", stop: "Stop", shell: "Bash" },
  gemini: {
    before: "BeforeTool",
    after: "AfterTool",
    prompt: "BeforeAgent",
    stop: "AfterAgent",
    shell: "run_shell_command",
  },
};

/** What a reply comes to, whichever host it is for. */
function meaningOf({ exit, json = {}, stderr }) {
  const { permissionDecision, permissionDecisionReason, additionalContext, updatedInput, tool_input } =
    json.hookSpecificOutput ?? {};
  const decision = exit === 2 ? "deny" : (permissionDecision ?? json.decision ?? "pass");
  return {
    decision: decision === "block" ? "deny" : decision,
    said: exit === 2 ? stderr : (permissionDecisionReason ?? json.reason ?? additionalContext ?? ""),
    command: (updatedInput ?? tool_input)?.command,
  };
}

/** Plays a host's part in a project. A command is only ever handed over as text. */
export function hostIn(repo, host) {
  const events = EVENTS[host];
  const send = (message, options = {}) => {
    const input = JSON.stringify({ session_id: "one", cwd: repo.at(options.cwd ?? "."), ...message });
    const result = repo.run(["hook", host], { ...options, input });
    return { ...result, ...meaningOf(result) };
  };
  const tool = (tool_name, tool_input, options = {}) =>
    send({ hook_event_name: events.before, tool_name, tool_input }, options);
  return {
    send,
    tool,
    shell: (command, options = {}) => tool(events.shell, { command }, options),
    ran: (command, fields = {}) =>
      send({ hook_event_name: events.after, tool_name: events.shell, tool_input: { command }, ...fields }),
    prompt: (options = {}) => send({ hook_event_name: events.prompt, prompt: "Go on." }, options),
    stop: (fields = {}, options = {}) => send({ hook_event_name: events.stop, ...fields }, options),
  };
}

/** A compiled project, and each host in it. */
export function hooked(frontmatter, files = {}) {
  const repo = compiled(frontmatter, files);
  return { repo, claude: hostIn(repo, "claude"), codex: hostIn(repo, "codex"), gemini: hostIn(repo, "gemini") };
}
