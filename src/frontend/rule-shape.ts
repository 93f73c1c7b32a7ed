import { invalidValue, misplacedField, missingKey, unknownValue } from "../diagnostics/catalogue/declarations.ts";
import type { Checked, Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Action } from "../ir/action.ts";
import type { RuleKind } from "../ir/rule.ts";
import type { RuleSpec } from "../ir/rule-spec.ts";
import type { RuleEntry } from "./layers/declarations.ts";

type Field = keyof RuleSpec;

export interface Shape {
  /** One field of each group must be there. */
  readonly needs: readonly (readonly Field[])[];
  readonly allows: readonly Field[];
  readonly actions: readonly Action[];
}

const PLAIN_ACTIONS: readonly Action[] = ["block", "require_approval", "warn", "allow"];

export const SHAPES: Readonly<Record<RuleKind, Shape>> = {
  command: {
    needs: [["command", "executables"]],
    allows: ["except", "rewrite_to"],
    actions: [...PLAIN_ACTIONS, "rewrite"],
  },
  protected_path: { needs: [["paths"]], allows: ["except", "access"], actions: PLAIN_ACTIONS },
  required_check: { needs: [["when_changed"], ["checks"]], allows: ["at"], actions: ["block", "warn"] },
  diff_class: { needs: [["when_all_changed"], ["skip_checks"]], allows: [], actions: ["warn"] },
  capability: { needs: [["capability"]], allows: ["except"], actions: PLAIN_ACTIONS },
};

const KINDS = Object.keys(SHAPES) as RuleKind[];
const fieldsOf = (kind: RuleKind): Field[] => [...SHAPES[kind].needs.flat(), ...SHAPES[kind].allows];
const KIND_FIELDS = [...new Set(KINDS.flatMap(fieldsOf))];

/** Tells a rule's kind and action, and checks that its fields go with them. */
export function shapeOf({ spec, spanOf }: RuleEntry): Checked<{ kind: RuleKind; action: Action } | undefined> {
  const has = (field: Field): boolean => spec[field] !== undefined;
  const kind = spec.kind ?? KINDS.find((each) => SHAPES[each].needs.flat().some(has));
  if (!kind) {
    return {
      value: undefined,
      diagnostics: [missingKey({ keys: KINDS.flatMap((each) => SHAPES[each].needs[0]?.[0] ?? []) }, spanOf([]))],
    };
  }

  const { needs, actions } = SHAPES[kind];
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
  return SHAPES[kind].actions.includes(action);
}
