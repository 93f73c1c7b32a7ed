import { chosen, type KindSyntax } from "../../frontend/rule-fields.ts";
import type { CoChangeRule } from "./rule.ts";

export const coChangeSyntax: KindSyntax<CoChangeRule> = {
  needs: [["when_changed"], ["also_change"]],
  allows: ["except", "at"],
  actions: ["block", "warn"],
  globs: ["when_changed", "except", "also_change"],
  lower: ({ spec, globs }) => ({
    whenChanged: globs("when_changed"),
    except: globs("except"),
    alsoChange: globs("also_change"),
    at: chosen(spec.at, ["commit", "stop"], ["stop"]),
  }),
};
