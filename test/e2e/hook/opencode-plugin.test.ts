// `opencode run` ends at the first stop, so the real program cannot show what the plugin does in an open session.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { useEnvironment } from "../../support/environment.ts";
import { bin, compiled } from "../../support/project.ts";

async function session(frontmatter, env = {}) {
  const repo = compiled({ hooks: ["opencode"], ...frontmatter }, { ".gitignore": "node_modules\n" });
  repo.commit();
  fs.mkdirSync(repo.at("node_modules"));
  fs.symlinkSync(path.resolve(bin, "../.."), repo.at("node_modules/policy-compiler"));
  useEnvironment({ ...repo.env, ...env });
  const said = [];
  const client = {
    tui: { showToast: async ({ body }) => said.push(body.message) },
    session: { promptAsync: async ({ path: { id }, body }) => said.push(`${id}: ${body.parts[0].text}`) },
  };
  const { Policy } = await import(repo.at(".opencode/plugins/policy.js"));
  const plugin = await Policy({ directory: repo.dir, client });
  return {
    repo,
    said,
    emit: (type, properties) => plugin.event({ event: { type, properties } }),
    prompt: () => plugin["chat.message"]({ sessionID: "main" }, { parts: [{ text: "Go." }] }),
    write: (sessionID) => plugin["tool.execute.before"]({ tool: "write", sessionID }, { args: { filePath: "a.ts" } }),
  };
}

test("the session is sent back for what its subagent wrote, unless the person stopped it", async () => {
  const rules = [{ id: "tested", when_changed: "*.ts", checks: "vitest", action: "block" }];
  const { repo, said, emit, prompt, write } = await session({ rules });
  await prompt();
  await emit("session.created", { info: { id: "child", parentID: "main" } });
  await write("child");
  repo.write("a.ts", "");
  await emit("session.idle", { sessionID: "child" });
  await emit("session.error", { sessionID: "main" });
  await emit("session.idle", { sessionID: "main" });
  expect(said).toEqual([]);
  await emit("session.idle", { sessionID: "main" });
  expect(said).toEqual([expect.stringMatching(/^main: .*vitest/)]);
});

test("with no `node`, a call passes with a message", async () => {
  const optional = await session({}, { PATH: "/nowhere" });
  await optional.write("main");
  expect(optional.said).toEqual([expect.stringContaining("needs node")]);
});

test("with no `node`, a call is refused where the hook is required", async () => {
  const { write } = await session({ hooks_required: true }, { PATH: "/nowhere" });
  await expect(write("main")).rejects.toThrow("needs node");
});
