import { unique } from "../../base/collections.ts";
import { targetAbsent } from "../../diagnostics/catalogue/analysis.ts";
import { isPackLayer } from "../../ir/layer.ts";
import type { Rule } from "../../ir/rule.ts";
import type { PathRule } from "../../kinds/protected-path/rule.ts";
import { fixedPart } from "../../patterns/glob.ts";
import type { Finding } from "../finding.ts";

export type HasPath = (projectPath: string) => boolean;

function missingFor({ paths: globs }: PathRule, hasPath: HasPath): string[] {
  const missing = globs.flatMap(({ base, paths }) => {
    const anchors = paths.map((path) => fixedPart(path).join("/"));
    return base !== "project" || anchors.some((anchor) => anchor === "" || hasPath(anchor)) ? [] : anchors.slice(0, 1);
  });
  return unique(missing);
}

/** Reports a path pattern that is anchored where nothing exists. A pack or a ban on creating the path is exempt. */
export function absentTargets(rules: readonly Rule[], hasPath: HasPath): Finding[] {
  return rules.flatMap((rule) => {
    const paths =
      rule.kind === "protected_path" && !isPackLayer(rule.layer) && !rule.access.includes("create")
        ? missingFor(rule, hasPath)
        : [];
    return paths.length === 0 ? [] : { rule, diagnostic: targetAbsent({ id: rule.id, paths }, rule.span) };
  });
}
