import { listOf } from "../../base/collections.ts";
import { oneLine } from "../../base/text.ts";
import { commandOfCheck } from "../../frontend/command-pattern.ts";
import { chosen, type KindSyntax } from "../../frontend/rule-fields.ts";
import type { RequiredCheckRule } from "./rule.ts";

export const checkSyntax: KindSyntax<RequiredCheckRule> = {
  needs: [["when_changed"], ["checks"]],
  allows: ["at"],
  actions: ["block", "warn"],
  globs: ["when_changed"],
  lower: ({ spec, globs, commandsOfCheck }) => ({
    whenChanged: globs("when_changed"),
    checks: listOf(spec.checks)
      .map(oneLine)
      .map((name) => ({ name, commands: commandsOfCheck(name) ?? listOf(commandOfCheck(name)) })),
    at: chosen(spec.at, ["commit", "stop"], ["commit", "stop"]),
  }),
};
