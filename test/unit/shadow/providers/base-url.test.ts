import { expect, onTestFinished, test, vi } from "vitest";
import { loopbackUrl } from "../../../../src/shadow/providers/client.ts";
import { shadow } from "../../../support/shadow.ts";

test.each([
  ["http://127.0.0.1:8080", "http://127.0.0.1:8080"],
  ["https://127.9.9.9/client/v4/", "https://127.9.9.9/client/v4"],
  ["http://[0:0:0:0:0:0:0:1]:1", "http://[::1]:1"],
  ["http://LOCALHOST:1", "http://localhost:1"],
])("%s is accepted", (given, used) => {
  expect(loopbackUrl(given)).toBe(used);
});

test.each([
  "",
  "127.0.0.1:8080",
  "https://provider.invalid",
  "http://127.0.0.1.provider.invalid",
  "http://localhost.provider.invalid",
  "http://127.0.0.1@provider.invalid",
  "http://user@127.0.0.1",
  "http://127.0.0.1/?to=",
  "http://127.0.0.1/#",
  "http://192.0.2.1",
  "http://0.0.0.0",
  "ftp://127.0.0.1",
])("%j is refused", (given) => {
  expect(() => loopbackUrl(given)).toThrow("loopback");
});

test.each(["https://provider.invalid", ""])("nothing is fetched while the variable is %j", async (url) => {
  const { evaluate } = await shadow();
  const stub = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("stubbed"));
  onTestFinished(() => stub.mockRestore());
  vi.stubEnv("AGENTKIT_DECISION_BASE_URL", url);
  expect(await evaluate()).toMatchObject({ status: "unavailable", fallback_reason: "base_url_refused" });
  expect(stub).not.toHaveBeenCalled();
});
