import type { Parsed } from "../../base/errors.ts";
import { parseCommandPattern, parseRewrite } from "../../frontend/command-pattern.ts";
import { ALL_BUT_REWRITE, type KindSyntax } from "../../frontend/rule-fields.ts";
import type { CommandPattern } from "../../ir/patterns.ts";
import type { CommandRule } from "./rule.ts";

function parseExecutable(text: string): Parsed<CommandPattern> {
  if (!/[\s,]/.test(text.trim())) return parseCommandPattern(text);
  return {
    error: {
      message: "it has more than one word",
      hint: "write a list for several, or `command` for one with arguments",
    },
  };
}

export const commandSyntax: KindSyntax<CommandRule> = {
  needs: [["command", "executables"]],
  allows: ["except", "rewrite_to", "inside_scripts"],
  actions: [...ALL_BUT_REWRITE, "rewrite"],
  globs: [],
  lower: ({ each }) => ({
    commands: [
      ...each("command", "command pattern", parseCommandPattern),
      ...each("executables", "program name", parseExecutable),
    ],
    except: each("except", "command pattern", parseCommandPattern),
    rewrite: each("rewrite_to", "replacement", parseRewrite)[0],
  }),
};
