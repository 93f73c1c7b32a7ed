import fs from "node:fs";
import path from "node:path";
import { assertOffline } from "./agent.ts";
import { mockModel } from "./mock-model.ts";

/**
 * Puts the real host on a PATH, signed in to a mock model that gives these answers, one a request. An answer is a text
 * or a tool call. The model lives in this process, so a program that is given `env` must be spawned asynchronously.
 * `requests` holds the body of each request, and `prompts()` the user's text in each.
 */
export async function headlessHost(host, repo, answers) {
  assertOffline();
  const { url, requests } = await mockModel(host, answers);
  const [bin, TMPDIR] = ["bin", "tmp"].map((name) => path.join(repo.home, name));
  for (const folder of [bin, TMPDIR]) fs.mkdirSync(folder, { recursive: true });
  const command = host.command().map((word) => `'${word}'`);
  fs.writeFileSync(path.join(bin, host.name), `#!/bin/sh\nexec ${command.join(" ")} "$@"\n`, { mode: 0o755 });
  return {
    env: { ...repo.env, ...host.prepare(repo, url).env, TMPDIR, PATH: [bin, repo.env.PATH].join(path.delimiter) },
    requests,
    prompts: () => requests.map((body) => host.promptIn(JSON.parse(body))),
  };
}
