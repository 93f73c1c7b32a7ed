import path from "node:path";
import { pathToFileURL } from "node:url";
import { beforeEach, vi } from "vitest";
import { bin, scratchFolder } from "./project.ts";

beforeEach(() => {
  vi.stubEnv("AGENTKIT_HOME", scratchFolder());
  return () => vi.unstubAllEnvs();
});

/** The built library, with an empty personal folder in each test. */
export const library = await import(pathToFileURL(path.join(path.dirname(bin), "index.js")).href);
