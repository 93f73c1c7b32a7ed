import { listOf } from "../../base/collections.ts";
import { oneLine } from "../../base/text.ts";
import type { KindSyntax } from "../../frontend/rule-fields.ts";
import type { DiffClassRule } from "./rule.ts";

export const diffClassSyntax: KindSyntax<DiffClassRule> = {
  needs: [["when_all_changed"], ["skip_checks"]],
  allows: [],
  actions: ["warn"],
  globs: ["when_all_changed"],
  lower: ({ spec, globs }) => ({
    whenAllChanged: globs("when_all_changed"),
    skipChecks: listOf(spec.skip_checks).map(oneLine),
  }),
};
