// `npm start`: compiles an example in a scratch folder, and shows what comes of it. No command under test is run.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const EXAMPLE = "golden/quick-start/input";
const OUTPUTS = [".agentkit/policy.yaml", ".codex/rules/policy.rules", ".agentkit/guardian.md", "AGENTS.md"];

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "policy-demo-"));
const project = path.join(scratch, "project");
const say = (text) => fs.writeSync(1, text);

function show(file) {
  say(`\n$ cat ${file}\n${fs.readFileSync(path.join(project, file), "utf8")}`);
}

function policy(expectedExit, ...args) {
  say(`\n$ policy ${args.map((word) => (word.includes(" ") ? `'${word}'` : word)).join(" ")}\n`);
  const env = { ...process.env, AGENTKIT_HOME: path.join(scratch, "home"), AGENTKIT_POLICY_BYPASS: "" };
  const { status } = spawnSync(process.execPath, [path.resolve("dist/bin.cjs"), ...args], {
    cwd: project,
    env,
    stdio: "inherit",
  });
  if (status !== expectedExit) throw new Error(`policy ${args[0]} exited ${status}`);
}

try {
  fs.cpSync(EXAMPLE, project, { recursive: true });
  show("AGENTS.md");
  policy(0, "compile");
  policy(0, "adopt", "--all");
  OUTPUTS.forEach(show);
  policy(3, "check", "--shell", "cd web && git push origin main -f 2>&1");
  policy(3, "check", "--shell", "echo patched > src/generated/client.ts");
  policy(0, "check", "--", "npm", "install", "-D", "zod");
  policy(0, "check", "--", "git", "commit", "-m", "explain why we never git push --force");
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
