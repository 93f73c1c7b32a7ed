import { badArguments } from "../../../base/errors.ts";
import { joined, quoted } from "../../../base/text.ts";
import { runHook } from "../../../hook/hook.cached.ts";
import { HOST_NAMES } from "../../../ir/settings.ts";
import { defineCommand } from "../../command.ts";

export const hookCommand = defineCommand({
  name: "hook",
  operands: "<host>",
  summary: "answer an agent's hook message (agents run this)",
  examples: HOST_NAMES.map((host) => `hook ${host} < message.json`),
  async run({ operands: [name = ""], flags, cwd }) {
    const host = HOST_NAMES.find((each) => each === name);
    if (!host) throw badArguments(`${quoted(name)} is no host; choose ${joined(HOST_NAMES.map(quoted), "or")}`);
    const { exit } = await runHook(host, flags.dir === undefined ? undefined : cwd);
    return exit === 0 ? undefined : { data: {}, text: () => "", exit };
  },
});
