import type { Checked, Diagnostic } from "../diagnostics/diagnostic.ts";
import { folderOf, isLocalLayer, qualifiedId } from "../ir/layer.ts";
import type { Glob } from "../ir/patterns.ts";
import { DEFINITIONS } from "../ir/rule-spec.ts";
import type { Rule } from "../ir/rule.ts";
import { parseGlob } from "../patterns/parse-glob.ts";
import { parseCondition } from "./condition.ts";
import type { RuleEntry } from "./layers/declarations.ts";
import { type CommandsOfCheck, fieldParser } from "./rule-fields.ts";
import { shapeOf, SYNTAX } from "./rule-shape.ts";

export function lowerRule(entry: RuleEntry, commandsOfCheck: CommandsOfCheck): Checked<Rule | undefined> {
  const { spec, layer, source, spanOf } = entry;
  const shape = shapeOf(entry);
  if (!shape.value) return { value: undefined, diagnostics: shape.diagnostics };

  const diagnostics: Diagnostic[] = [];
  const { kind, action } = shape.value;
  const each = fieldParser({ ...SYNTAX[kind].defaults, ...spec }, spanOf, diagnostics);
  const scope = isLocalLayer(layer) ? "everywhere" : { folder: folderOf(layer) };
  const globs = (field: string): Glob[] => each(field, "path pattern", (text) => parseGlob(text.trim(), scope));
  // The cast is safe, since `shapeOf` has checked that the kind takes the action.
  const rule = {
    id: qualifiedId(layer, spec.id),
    layer,
    kind,
    action: DEFINITIONS[kind].label ? "allow" : action,
    ...SYNTAX[kind].lower({ spec, each, globs, commandsOfCheck }),
    priority: spec.priority ?? 0,
    reason: spec.reason?.trim() || undefined,
    condition: each("condition", "condition", parseCondition)[0],
    ...(spec.inside_scripts && { insideScripts: true }),
    source,
    span: source.origin === "builtin" ? undefined : spanOf([]),
  } as Rule;
  return { value: diagnostics.length === 0 ? rule : undefined, diagnostics };
}
