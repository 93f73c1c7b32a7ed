import { ALL_BUT_REWRITE, chosen, type KindSyntax } from "../../frontend/rule-fields.ts";
import { CHANGE_KINDS } from "../../ir/written.ts";
import type { PathRule } from "./rule.ts";

export const pathSyntax: KindSyntax<PathRule> = {
  needs: [["paths"]],
  allows: ["except", "access", "inside_scripts"],
  actions: ALL_BUT_REWRITE,
  globs: ["paths", "except"],
  lower: ({ spec, globs }) => ({
    paths: globs("paths"),
    except: globs("except"),
    access: chosen(spec.access, ["read", "write", "commit", ...CHANGE_KINDS], ["write"]),
  }),
};
