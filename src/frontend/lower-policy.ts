// Lowers declarations to the rules and layers of the IR.
import { compareText, groupBy, listOf } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { folderName } from "../base/paths.ts";
import { duplicateId, invalidWaiver } from "../diagnostics/catalogue/declarations.ts";
import { limitExceeded } from "../diagnostics/catalogue/files.ts";
import { type Checked, type Diagnostic, startOf } from "../diagnostics/diagnostic.ts";
import { PACKS_FOLDER, POLICY_DOCUMENT } from "../ir/files.ts";
import { folderOf, isLocalLayer, isPackLayer, layerOfId, PROJECT, qualifiedId } from "../ir/layer.ts";
import type { CommandPattern, Glob } from "../ir/patterns.ts";
import { isWaivable, type Policy } from "../ir/policy.ts";
import { DEFINITIONS } from "../ir/rule-spec.ts";
import type { Rule } from "../ir/rule.ts";
import { alternativesOf, parseGlob } from "../patterns/parse-glob.ts";
import { parseCommandPattern } from "./command-pattern.ts";
import { parseCondition } from "./condition.ts";
import { spansBelow } from "./data/located.ts";
import { builtinRules } from "./layers/builtin.ts";
import { type Declarations, type LayerEntry, type RuleEntry, shorthandRules } from "./layers/declarations.ts";
import { type CommandsOfCheck, fieldParser } from "./rule-fields.ts";
import { globFieldsOf, shapeOf, SYNTAX } from "./rule-shape.ts";

/** A glob with more alternatives than this is wide, and counts towards `LIMITS.wideAlternatives`. */
const MAX_IF_NARROW = 32;

function alternativesIfWide(pattern: string): number {
  if (!/\{|\*\*/.test(pattern) || pattern.length > LIMITS.patternLength) return 0;
  const alternatives = alternativesOf(pattern);
  return alternatives.error || alternatives.value.length <= MAX_IF_NARROW ? 0 : alternatives.value.length;
}

/** Checks the number of rules, and of glob alternatives, before any rule is lowered. */
function exceededLimitIn(rules: readonly RuleEntry[]): Diagnostic | undefined {
  const oneTooMany = rules[LIMITS.rules];
  if (oneTooMany) return limitExceeded({ limit: "rules" }, oneTooMany.spanOf([]));
  let alternatives = 0;
  for (const { spec, spanOf } of rules) {
    for (const pattern of globFieldsOf(spec).flatMap((field) => listOf(spec[field]).map(String))) {
      alternatives += alternativesIfWide(pattern);
      if (alternatives > LIMITS.wideAlternatives) return limitExceeded({ limit: "wideAlternatives" }, spanOf([]));
    }
  }
  return undefined;
}

function lowerRule(entry: RuleEntry, commandsOfCheck: CommandsOfCheck): Checked<Rule | undefined> {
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

/** Lowers one more rule, with the check commands of a policy. */
export type LowerEntry = (entry: RuleEntry) => Checked<Rule | undefined>;

interface Lowered {
  readonly policy: Policy;
  readonly lowerEntry: LowerEntry;
}

/** Orders layers by name, with the project's layer first. */
function byLayer(a: string, b: string): number {
  return Number(b === PROJECT) - Number(a === PROJECT) || compareText(a, b);
}

export function inCanonicalOrder(rules: readonly Rule[]): Rule[] {
  return rules.toSorted((a, b) => byLayer(layerOfId(a.id), layerOfId(b.id)) || compareText(a.id, b.id));
}

function checkCommandsOf({ layer, spanOf }: LayerEntry, diagnostics: Diagnostic[]): Map<string, CommandPattern[]> {
  const { check_commands = {} } = layer.settings;
  const each = fieldParser(check_commands, spansBelow(spanOf, "check_commands"), diagnostics);
  return new Map(Object.keys(check_commands).map((name) => [name, each(name, "command pattern", parseCommandPattern)]));
}

/** Reports duplicate ids. It takes entries, not rules, so that it also sees those that failed to lower. */
function duplicates(entries: readonly RuleEntry[]): Diagnostic[] {
  return [...groupBy(entries, ({ layer, spec }) => qualifiedId(layer, spec.id))].flatMap(([id, [first, ...others]]) =>
    others.map(({ spanOf }) =>
      duplicateId({ id }, spanOf([]), first && { span: first.spanOf([]), text: "first used here" }),
    ),
  );
}

function invalidWaivers({ layer, spanOf }: LayerEntry, rules: readonly Rule[]): Diagnostic[] {
  return (layer.settings.waive ?? []).flatMap(({ rule: id }, index) => {
    const rule = rules.find((each) => each.id === id);
    if (rule && isWaivable(rule)) return [];
    const waivable = rules.filter(isWaivable).map((each) => each.id);
    return invalidWaiver({ id, exists: rule !== undefined, waivable }, spanOf(["waive", index, "rule"]));
  });
}

function packFolders(layers: readonly LayerEntry[]): string[] {
  return layers
    .flatMap(({ layer }) => (isPackLayer(layer.name) && layer.file ? folderName(layer.file) : []))
    .filter((folder) => !`${folder}/`.startsWith(`${PACKS_FOLDER}/`))
    .map((folder) => `/${folder}/`);
}

/** Lowers the declarations and the built-in layer to one policy, which protects the absolute `localPaths` too. */
export function lowerPolicy(declared: Declarations, localPaths: readonly string[] = []): Checked<Lowered> {
  const diagnostics: Diagnostic[] = [];
  const layers = declared.layers.toSorted((a, b) => byLayer(a.layer.name, b.layer.name));
  const checkCommands = new Map(layers.map((entry) => [entry.layer.name, checkCommandsOf(entry, diagnostics)]));
  // A check's commands come from the rule's own layer, or else from the project's, and never from another layer.
  const lowerEntry: LowerEntry = (entry) =>
    lowerRule(entry, (name) => checkCommands.get(entry.layer)?.get(name) ?? checkCommands.get(PROJECT)?.get(name));
  const lowered = (entry: RuleEntry): Rule[] => {
    const { value, diagnostics: errors } = lowerEntry(entry);
    for (const error of errors) diagnostics.push(error);
    return value ? [value] : [];
  };

  const exceeded = exceededLimitIn(declared.rules);
  if (exceeded) diagnostics.push(exceeded);
  const builtin = builtinRules([...packFolders(layers), ...localPaths.map((path) => `/${path}`)]);
  const [entries, shorthands] = [[...builtin, ...(exceeded ? [] : declared.rules)], layers.flatMap(shorthandRules)];
  const rules = [
    ...entries.flatMap(lowered),
    ...shorthands.flatMap((entry) =>
      lowered(entry).map((rule) => ({ ...rule, layer: `${entry.layer}:${entry.spec.id}` })),
    ),
  ];
  const policy = { layers: layers.map(({ layer }) => layer), rules: inCanonicalOrder(rules) };
  const waivers = layers.flatMap((entry) => invalidWaivers(entry, rules));
  return {
    value: { policy, lowerEntry },
    diagnostics: [...diagnostics, ...duplicates([...entries, ...shorthands]), ...waivers],
  };
}

/** Adds the personal and `org` layers to a project's policy. The built-in layer protects their `localPaths`. */
export function addLocalLayers(policy: Policy, local: Declarations, localPaths: readonly string[]): Checked<Policy> {
  // The project's rules are lowered already. Its layers are needed only for their pack folders and check commands.
  const context = policy.layers.map(({ name, file, settings: { check_commands } }): LayerEntry => {
    return { layer: { name, file, settings: { check_commands } }, spanOf: () => startOf(POLICY_DOCUMENT) };
  });
  const { value, diagnostics } = lowerPolicy({ ...local, layers: [...context, ...local.layers] }, localPaths);
  const layers = [...policy.layers, ...local.layers.map(({ layer }) => layer)];
  const rules = [...policy.rules.filter(({ layer }) => !isLocalLayer(layer)), ...value.policy.rules];
  return { value: { layers, rules }, diagnostics };
}
