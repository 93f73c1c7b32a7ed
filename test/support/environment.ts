import { onTestFinished, vi } from "vitest";

/** Makes `env` the whole environment of this process, until the current test ends. */
export function useEnvironment(env) {
  for (const name of new Set([...Object.keys(process.env), ...Object.keys(env)])) vi.stubEnv(name, env[name]);
  onTestFinished(() => void vi.unstubAllEnvs());
}
