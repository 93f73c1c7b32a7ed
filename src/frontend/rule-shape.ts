import { maxBy, memoised, unique } from "../base/collections.ts";
import { invalidValue, misplacedField, missingKey, unknownValue } from "../diagnostics/catalogue/declarations.ts";
import { type Checked, type Diagnostic, failed } from "../diagnostics/diagnostic.ts";
import type { Action } from "../ir/action.ts";
import type { RuleSpec } from "../ir/rule-spec.ts";
import type { Rule, RuleKind, RuleOf } from "../ir/rule.ts";
import { capabilitySyntax } from "../kinds/capability/lower.ts";
import { coChangeSyntax } from "../kinds/co-change/lower.ts";
import { commandSyntax } from "../kinds/command/lower.ts";
import { contentSyntax } from "../kinds/content/lower.ts";
import { diffClassSyntax } from "../kinds/diff-class/lower.ts";
import { messageSyntax } from "../kinds/message/lower.ts";
import { pathSyntax } from "../kinds/protected-path/lower.ts";
import { checkSyntax } from "../kinds/required-check/lower.ts";
import type { RuleEntry } from "./layers/declarations.ts";
import type { KindSyntax, SpecField } from "./rule-fields.ts";

export const SYNTAX: { readonly [Kind in RuleKind]: KindSyntax<RuleOf<Kind>> } = {
  command: commandSyntax,
  protected_path: pathSyntax,
  required_check: checkSyntax,
  diff_class: diffClassSyntax,
  capability: capabilitySyntax,
  content: contentSyntax,
  message: messageSyntax,
  co_change: coChangeSyntax,
};

const KINDS = Object.keys(SYNTAX) as RuleKind[];
const fieldsOf = memoised((kind: RuleKind): SpecField[] => [...SYNTAX[kind].needs.flat(), ...SYNTAX[kind].allows]);
const KIND_FIELDS = [...new Set(KINDS.flatMap(fieldsOf))];

/** The stated kind, or else the one of whose required groups of fields the rule has the most. */
function kindOf(spec: RuleSpec): RuleKind | undefined {
  const groupsOf = (kind: RuleKind): number =>
    SYNTAX[kind].needs.filter((group) => group.some((field) => spec[field] !== undefined)).length;
  return spec.kind ?? maxBy(KINDS.filter(groupsOf), groupsOf);
}

export function globFieldsOf(spec: RuleSpec): readonly SpecField[] {
  const kind = kindOf(spec);
  return kind ? SYNTAX[kind].globs : [];
}

/** Finds a rule's kind and action, and checks that its fields go with them. */
export function shapeOf({ spec, spanOf }: RuleEntry): Checked<{ kind: RuleKind; action: Action } | undefined> {
  const has = (field: SpecField): boolean => spec[field] !== undefined;
  const kind = kindOf(spec);
  if (!kind) {
    const keys = unique(KINDS.flatMap((each) => SYNTAX[each].needs[0]?.[0] ?? []));
    return failed(missingKey({ keys }, spanOf([])));
  }

  const { needs, actions } = SYNTAX[kind];
  const action = spec.action ?? (kind === "command" && has("rewrite_to") ? "rewrite" : "warn");
  const missing = [...needs, ...(kind === "command" && action === "rewrite" ? [["rewrite_to"] as const] : [])].filter(
    (group) => !group.some(has),
  );
  const foreign = KIND_FIELDS.filter((field) => has(field) && !fieldsOf(kind).includes(field));
  const diagnostics: Diagnostic[] = [
    ...missing.map((keys) => missingKey({ keys }, spanOf([]))),
    ...foreign.map((field) => misplacedField({ field, kind }, spanOf([field], "key"))),
  ];
  if (!actions.includes(action))
    diagnostics.push(unknownValue({ key: "action", value: action, known: actions }, spanOf(["action"])));
  if (/[:\p{Cc}\p{Cs}]/u.test(spec.id)) {
    diagnostics.push(invalidValue({ key: "id", problem: "must be one line, with no `:`" }, spanOf(["id"])));
  }
  return { value: diagnostics.length === 0 ? { kind, action } : undefined, diagnostics };
}

export function takesAction(kind: RuleKind, action: Action): boolean {
  return SYNTAX[kind].actions.includes(action);
}

export function caveatOf(rule: Rule): string | undefined {
  const syntax: Pick<KindSyntax<Rule>, "caveat"> = SYNTAX[rule.kind];
  return syntax.caveat?.(rule);
}
