import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { askHost } from "../../../src/workspace/propose/ask-host.ts";
import { escapePrompt } from "../../../src/workspace/propose/escape-prompt.ts";
import { useEnvironment } from "../../support/environment.ts";
import { scratchFolder } from "../../support/project.ts";

const HOSTS = ["codex", "claude", "gemini"];
const LONG = { timeoutMs: 100_000 };
const PATIENT = { timeout: 60_000 };

/** Makes a Node script the only host on the PATH. It answers Codex's queries, and runs `body` for the prompt. */
function fakeHost(name, body) {
  const [bin, TMPDIR, HOME] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const queries = 'if (["features", "mcp"].includes(process.argv[2])) console.log("[]");';
  const script = `#!${process.execPath}\nconst fs = require("fs");\n${queries}\nelse { ${body} }`;
  if (body !== undefined) fs.writeFileSync(path.join(bin, name), script, { mode: 0o755 });
  fs.symlinkSync(spawnSync("sh", ["-c", "command -v ps"], { encoding: "utf8" }).stdout.trim(), path.join(bin, "ps"));
  useEnvironment({ PATH: bin, TMPDIR, HOME });
  return { bin, leftovers: () => fs.readdirSync(TMPDIR), pidFile: path.join(HOME, "pids") };
}

const prints = (value, exit = 0) => `console.log(JSON.stringify(${value})); process.exitCode = ${exit};`;

const ANSWERS = {
  claude: (text) => prints(`{ type: "result", result: ${text} }`),
  gemini: (text) => prints(`{ response: ${text} }`),
  codex: (text) => prints(`{ item: { type: "agent_message", text: ${text} } }`) + prints('{ type: "turn.completed" }'),
};

const ERRORS = {
  claude: (text) => prints(`{ type: "result", is_error: true, result: "${text}" }`, 1),
  gemini: (text) => `console.error('Warning\\n{"error": {"message": "${text}"}}'); process.exitCode = 1;`,
  codex: (text) => prints(`{ type: "turn.failed", error: { message: "${text}" } }`, 1),
};

const SIGNED_OUT = { claude: "Not logged in", gemini: "API key not valid", codex: "unexpected status 401" };

/** Never answers, ignores SIGTERM, and starts one child in its own process group and one outside it. */
const HANGS = `
  process.on("SIGTERM", () => {});
  const start = (detached) => require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 1e5)"], { detached });
  fs.writeFileSync(process.env.HOME + "/pids", JSON.stringify([process.pid, start(false).pid, start(true).pid]));`;

const pidsIn = (file) => vi.waitFor(() => JSON.parse(fs.readFileSync(file, "utf8")), PATIENT);

/** A process that has ended stays listed, in state Z, until its parent collects it. */
function expectEnded(pids) {
  const states = () => spawnSync("ps", ["-o", "stat=", "-p", pids.join()], { encoding: "utf8" }).stdout;
  return vi.waitFor(() => expect(states()).not.toMatch(/^\s*[^Z\s]/m), PATIENT);
}

describe.each(HOSTS)("askHost with %s", (host) => {
  test("sends the prompt on stdin, in a scratch folder that it then removes", async () => {
    const { leftovers } = fakeHost(host, ANSWERS[host]('process.cwd() + "\\n" + fs.readFileSync(0, "utf8")'));
    const answer = await askHost(host, "Ask @lead about $HOME.", LONG);
    expect(path.dirname(answer.split("\n")[0])).toBe(process.env.TMPDIR);
    expect(answer).toMatch(/\nAsk @lead about \$HOME\.$/);
    expect(leftovers()).toEqual([]);
  });

  test.each([
    ["is absent", undefined, "host_not_found", "npm install -g"],
    ["is signed out", ERRORS[host](SIGNED_OUT[host]), "host_signed_out", `run \`${host}`],
    ["reports an error", ERRORS[host]("Quota exceeded"), "host_failed", "(Quota exceeded)"],
    ["crashes", 'console.error("\\x1b[31mno such flag"); process.exit(2);', "host_failed", "(no such flag)"],
    ["is killed", 'process.kill(process.pid, "SIGKILL");', "host_failed", "failed; check"],
    ["prints nonsense", 'console.log("<html>{");', "host_unreadable", "usual JSON"],
    ["gives an empty answer", ANSWERS[host]('" "'), "host_unreadable", "empty answer"],
    ["prints without end", 'setInterval(() => console.log("x".repeat(1e6)), 1);', "host_unreadable", "8 MB"],
  ])("fails clearly when the host %s", async (_, body, code, words) => {
    const { leftovers } = fakeHost(host, body);
    const asked = askHost(host, "long ".repeat(100_000), LONG);
    await expect(asked).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
    expect(leftovers()).toEqual([]);
  });
});

test("a program that cannot be started is a failure of the host", async () => {
  const { bin } = fakeHost("claude", "");
  fs.writeFileSync(path.join(bin, "claude"), "#!/no/such/interpreter\n");
  await expect(askHost("claude", "go", LONG)).rejects.toMatchObject({ code: "host_failed" });
});

test("reports progress, and at the time limit kills the host and all that it started", async () => {
  const { leftovers, pidFile } = fakeHost("claude", HANGS);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const seconds = [];
  const asked = askHost("claude", "go", { timeoutMs: 600_000, onProgress: (elapsed) => seconds.push(elapsed) });
  const pids = await pidsIn(pidFile);
  vi.advanceTimersByTime(600_000);
  await expect(asked).rejects.toMatchObject({ code: "host_timeout", message: expect.stringContaining("600 seconds") });
  expect(seconds.slice(0, 3)).toEqual([1, 2, 3]);
  await expectEnded(pids);
  expect(leftovers()).toEqual([]);
});

test("Ctrl-C kills the host, removes the folder and ends the program", async () => {
  const outfile = path.join(scratchFolder(), "ask.cjs");
  const contents = 'import { askHost } from "./ask-host.ts"; askHost("claude", "go", { timeoutMs: 1e5 });';
  const resolveDir = path.resolve(import.meta.dirname, "../../../src/workspace/propose");
  buildSync({
    stdin: { contents, resolveDir },
    bundle: true,
    platform: "node",
    loader: { ".hbs": "empty" },
    mainFields: ["module", "main"],
    outfile,
  });
  const { leftovers, pidFile } = fakeHost("claude", HANGS);
  const child = spawn(process.execPath, [outfile], { stdio: "ignore" });
  const pids = await pidsIn(pidFile);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  await expectEnded(pids);
  expect(leftovers()).toEqual([]);
});

describe("escapePrompt", () => {
  test("leaves no sigil and no leading slash, and `restore` gives back the prompt", () => {
    const piece = fc.constantFrom("@", "$", "\\", "/", "a", "1", "\n", "[", "]", "＠", "﹫", "＄", "﹩", "[＠1]");
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 30 }), (prompt) => {
        const escaped = escapePrompt(prompt, ["@", "$"]);
        expect(escaped.text).not.toMatch(/^\/|[@$]/);
        expect(escaped.restore(escaped.text.slice(escaped.text.indexOf("\n\n") + 2))).toBe(prompt);
      }),
    );
  });

  test("restores a substitute that the model wrote as a JSON escape", () => {
    expect(escapePrompt("@types", ["@"]).restore('["\\uff20a", "\\uFF20b", "@c"]')).toBe('["@a", "@b", "@c"]');
  });
});
