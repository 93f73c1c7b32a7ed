import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { readCache, writeCache } from "../../../src/io/cache.ts";
import { scratchFolder } from "../../support/project.ts";

test("a cache entry with any one byte changed is not believed", () => {
  const home = scratchFolder();
  vi.stubEnv("AGENTKIT_HOME", home);
  vi.stubGlobal("BUILD_ID", "test");
  onTestFinished(() => void vi.unstubAllEnvs().unstubAllGlobals());
  const key = { subject: "policy", sources: [Buffer.from("source")] };
  writeCache(key, Buffer.from("block curl"));
  expect(readCache(key)?.toString()).toBe("block curl");

  const file = `${home}/cache/${fs.readdirSync(`${home}/cache`)[0]}`;
  const whole = fs.readFileSync(file);
  const believed = [...whole.keys()].filter((at) => {
    fs.writeFileSync(file, whole.with(at, whole[at] ^ 1));
    return readCache(key) !== undefined;
  });
  expect(believed).toEqual([]);
});
