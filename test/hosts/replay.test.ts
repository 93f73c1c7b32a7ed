import { expect, it } from "vitest";
import { project } from "../support/project.ts";
import { runAgent } from "./support/agent.ts";
import { claude } from "./support/claude.ts";
import { codex, scriptingCodex } from "./support/codex.ts";
import { gemini } from "./support/gemini.ts";

const FILES = { "AGENTS.md": "- Never run `mkdir`.\n- Never edit `gen/`.\n", "gen/keep": "" };

const inFolder = { cmd: "touch a", workdir: "gen" };

// Each run makes a folder, touches `a` from inside `gen`, and writes `gen/b` with the editing tool.
it.each([
  {
    name: "claude, with a subagent",
    host: claude,
    files: 2,
    count: 5,
    calls: (repo) => [
      ...["cd gen", "touch a"].map(claude.shell),
      claude.write(repo.at("gen/b")),
      { name: "Agent", input: { description: "d", prompt: "p", run_in_background: false } },
      claude.shell("mkdir ../made"),
    ],
  },
  {
    name: "codex",
    host: codex,
    files: 1,
    count: 3,
    calls: () => [
      { ...codex.shell(""), arguments: JSON.stringify(inFolder) },
      codex.write("gen/b"),
      codex.shell("mkdir made"),
    ],
  },
  {
    name: "codex, calling from JavaScript",
    host: scriptingCodex,
    files: 1,
    count: 3,
    calls: () => [
      codex.script(`
        await tools.exec_command(${JSON.stringify(inFolder)});
        await tools.apply_patch(${JSON.stringify(codex.write("gen/b").input)});
        await tools.exec_command({ cmd: "mkdir made" });`),
    ],
  },
  {
    name: "gemini, with a subagent",
    host: gemini,
    files: 2,
    count: 5,
    calls: () => [
      { name: "run_shell_command", args: { command: "touch a", dir_path: "gen" } },
      gemini.write("gen/b"),
      { name: "invoke_agent", args: { agent_name: "generalist", prompt: "p" } },
      gemini.shell("mkdir made"),
      { name: "complete_task", args: { result: { response: "done" } } },
    ],
  },
])("replays the transcript of $name", async ({ host, files, count, calls }) => {
  const repo = project(FILES);
  await runAgent(host, repo, calls(repo));
  expect(["made", "gen/a", "gen/b"].filter(repo.has)).toHaveLength(3);

  const found = repo.must("replay");
  expect(found).toMatchObject({ calls: count, unreadable_lines: 0, skipped: [] });
  expect(found.transcripts).toHaveLength(files);
  expect(found.rules).toMatchObject([
    { candidate: true, stopped: 2, examples: ["touch a (in gen)", expect.stringMatching(/^writing (gen\/)?b/)] },
    { rule: "no-mkdir", stopped: 1 },
  ]);

  const [main] = found.transcripts.map(({ file }) => file).toSorted((a, b) => a.length - b.length);
  expect(repo.must("replay", main)).toMatchObject({ calls: count, rules: found.rules });
});
