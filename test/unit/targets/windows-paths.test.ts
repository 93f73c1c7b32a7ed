// The forms in which hosts on Windows and macOS name a path, on a simulated machine.
import { expect, it } from "vitest";
import { evaluate } from "../../../src/engine/evaluate.ts";
import { ruleIndexOf } from "../../../src/engine/rule-index.ts";
import { readCall } from "../../../src/hook/read-event.ts";
import { requestsOf } from "../../../src/hook/requests.ts";
import { EMPTY_SYSTEM } from "../../../src/ir/system.ts";
import { HOSTS } from "../../../targets/index.ts";
import { named, policyOf } from "../../support/policy.ts";

const ruleIndex = ruleIndexOf(policyOf(named([{ paths: ["src/gen/", "~/.ssh/", "café/"], action: "block" }])));
const WINDOWS = { root: "/C:/work/app", home: "/C:/Users/me", cwd: "c:\\work\\app" };
const MACOS = { root: "/Users/me/app", home: "/Users/me", cwd: "/Users/me/app" };

function outcomeOf({ cwd, ...folders }, host, tool_name, tool_input) {
  const policy = { ruleIndex, system: { ...EMPTY_SYSTEM, ...folders, ignoresCase: () => true } };
  const event = { kind: "before_tool", host, cwd, call: readCall(HOSTS[host], { tool_name, tool_input }) };
  return evaluate(policy, requestsOf(event, policy)).outcome;
}

it.each([
  ["src\\gen\\a.ts", WINDOWS],
  ["C:\\work\\app\\src\\gen\\a.ts", WINDOWS],
  ["c:/WORK/App/SRC/gen/a.ts", WINDOWS],
  ["/c:/work/app/src/gen/a.ts", WINDOWS],
  ["/c/work/app/src/gen/a.ts", WINDOWS],
  ["\\work\\app\\src\\gen\\a.ts", WINDOWS],
  ["\\\\?\\C:\\work\\app\\src\\gen\\a.ts", WINDOWS],
  ["~\\.ssh\\config", WINDOWS],
  ["/users/ME/app/Src/Gen/a.ts", MACOS],
  ["cafe\u0301/a", MACOS],
])("%j is protected", (file_path, machine) => {
  expect(outcomeOf(machine, "claude", "Write", { file_path })).toBe("block");
});

it.each(["D:\\work\\app\\src\\gen\\a.ts", "src\\general\\a.ts", "src\\gen\\..\\a.ts"])("%j is not", (file_path) => {
  expect(outcomeOf(WINDOWS, "claude", "Write", { file_path })).toBe("allow");
});

it("a patch may have CRLF line ends", () => {
  const command = "*** Begin Patch\r\n*** Delete File: src\\gen\\a.ts\r\n*** End Patch\r\n";
  expect(outcomeOf(WINDOWS, "codex", "apply_patch", { command })).toBe("block");
});
