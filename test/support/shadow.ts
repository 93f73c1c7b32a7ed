import fs from "node:fs";
import path from "node:path";
import { onTestFinished, vi } from "vitest";
import { stringify } from "yaml";
import { evaluateDecision, validateDecision } from "../../src/shadow/shadow-decision.lazy.ts";
import { asPublished, CREDENTIALS, mockProvider, MODELS } from "./mock-provider.ts";
import { scratchFolder } from "./project.ts";

export const FIX = {
  consumer: "fix-complexity",
  state: { summary: "A local type mismatch", changed_files: 1, root_cause_confirmed: true },
  legacy: { complexity: "simple" },
};

export const RISK = {
  consumer: "orchestration-risk",
  state: { task: "implement", effect: "scoped-write", importance: "normal", parallel: false },
  legacy: { risk: "R0", capability: "C2" },
};

export const DOMAIN = {
  consumer: "domain-routing",
  state: { summary: "A refund is paid twice", catalog: [{ id: "billing", description: "Payments and invoices" }] },
  legacy: { domain: "billing" },
};

export const SKILL = {
  consumer: "skill-routing-eval",
  state: {
    catalog: [
      { id: "deploy", name: "Ship it", description: "Releases a service", keywords: ["release"] },
      { id: "kit:review", name: "kit:review", description: "Reads a change", when_to_use: "Before a merge" },
    ],
    cases: [{ id: "first", prompt: "Put the new version live" }],
  },
  legacy: { first: "deploy" },
};

export const consentTo = (provider, more = {}) => ({ enabled: true, provider, model: MODELS[provider], ...more });

/** Evaluates in this process, in a scratch home folder. The base URL always points at the mock. */
export async function shadow(preferences = consentTo("typesafe"), respond = (call) => asPublished(call)) {
  const mock = await mockProvider(respond);
  const home = scratchFolder();
  const cwd = path.join(home, "work/project");
  const env = { ...CREDENTIALS, HOME: home, AGENTKIT_HOME: undefined, AGENTKIT_DECISION_BASE_URL: mock.url };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());

  const write = (file, content) => {
    fs.mkdirSync(path.dirname(path.join(home, file)), { recursive: true });
    fs.writeFileSync(path.join(home, file), content);
  };
  const configure = (section, folder = ".") =>
    write(`${folder}/.agentkit/config.yaml`, stringify({ semantic_decision: section }));
  const through =
    (run) =>
    async (request = FIX) => {
      write("work/project/request.json", JSON.stringify(request));
      return (await run("request.json", cwd)).result;
    };
  configure(preferences);
  return { mock, home, write, configure, evaluate: through(evaluateDecision), validate: through(validateDecision) };
}
