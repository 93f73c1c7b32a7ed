import { justificationOf, stringLiteral, translate } from "../../src/backend/native/translate.ts";
import type { Target } from "../../src/backend/target.ts";
import type { Rule } from "../../src/ir/rule.ts";
import { GEMINI_RULES, GEMINI_SETTINGS } from "./info.ts";
import { type Matcher, matchersOf, SHELL_TOOL } from "./matchers.ts";
import render from "./policy.hbs";

/**
 * Gemini loads a project's policies only if `policyPaths` names them. It then drops the user's own, unless those are
 * named too.
 */
const POLICY_PATHS = ["~/.gemini/policies", ".gemini/policies"];

/** One `[[rule]]` can hold all the prefixes. */
function withPrefixesJoined(matchers: readonly Matcher[]): Matcher[] {
  const commandPrefix = matchers.flatMap((matcher) => matcher.commandPrefix ?? []);
  const others = matchers.filter((matcher) => matcher.commandPrefix === undefined);
  return commandPrefix.length > 0 ? [{ toolName: SHELL_TOOL, commandPrefix }, ...others] : others;
}

function tomlLiteral(value: string | readonly string[]): string {
  if (typeof value !== "string") return `[${value.map(stringLiteral).join(", ")}]`;
  const readsBetterRaw = /["\\]/.test(value) && !/['\p{C}]/u.test(value);
  return readsBetterRaw ? `'${value}'` : stringLiteral(value);
}

function tableOf(rule: Rule, matcher: Matcher): object {
  const fields = Object.entries(matcher).map(([key, value]) => ({ key, value: tomlLiteral(value) }));
  return { fields, asks: rule.action === "require_approval", message: tomlLiteral(justificationOf(rule)) };
}

export const geminiTarget: Target = {
  name: "gemini",
  caveat:
    "Gemini CLI loads these rules only when it starts at the root of a trusted project, and compares a command's text. A variable, wrapper, full path, quote or doubled space gets past them, as does an option before the subcommand.",
  emit(policy) {
    const { rules, enforcementOf } = translate(policy, "gemini", matchersOf);
    const tables = rules.flatMap(({ rule, nativeRules }) =>
      withPrefixesJoined(nativeRules).map((each) => tableOf(rule, each)),
    );
    const entries = POLICY_PATHS.map((value) => ({ at: ["policyPaths"], value }));
    return {
      outputs: [
        { kind: "file", path: GEMINI_RULES, text: render({ tables }) },
        { kind: "entries", path: GEMINI_SETTINGS, entries },
      ],
      enforcementOf,
    };
  },
};
