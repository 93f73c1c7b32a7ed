import { listOf } from "../base/collections.ts";
import type { Parsed, ParseError } from "../base/errors.ts";
import type { Span } from "../base/source.ts";
import { oneLine } from "../base/text.ts";
import { invalidPattern } from "../diagnostics/catalogue/declarations.ts";
import type { Checked, Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Action } from "../ir/action.ts";
import { BUILTIN, folderOf, PERSONAL, qualifiedId } from "../ir/layer.ts";
import type { CapabilityPattern, CommandPattern, Glob } from "../ir/patterns.ts";
import type { Rule, RuleKind } from "../ir/rule.ts";
import type { OneOrMany } from "../ir/rule-spec.ts";
import { parseGlob } from "../patterns/parse-glob.ts";
import { commandOfCheck, parseCommandPattern, parseRewrite } from "./command-pattern.ts";
import { parseCondition } from "./condition.ts";
import type { SpanOf } from "./data/located.ts";
import type { RuleEntry } from "./layers/declarations.ts";
import { typoIn } from "./pattern-typos.ts";
import { shapeOf } from "./rule-shape.ts";

/** The commands that `check_commands` gives a check, if it names it. */
export type CommandsOfCheck = (name: string) => readonly CommandPattern[] | undefined;

/** Points at the fault itself where the text stands in the file as it is, bare or in quotes. */
function faultSpan(span: Span, text: string, { offset, length = 0 }: ParseError): Span {
  const padding = span.end - span.start - text.length;
  if (offset === undefined || (padding !== 0 && padding !== 2)) return span;
  const start = span.start + padding / 2 + offset;
  return { file: span.file, start, end: start + length };
}

function faultBeforeParsing(text: string, what: string): ParseError | undefined {
  if (/[\0\p{Cs}]/u.test(text)) return { message: "it holds a character that no name can" };
  return what === "condition" ? undefined : typoIn(text.trimEnd());
}

/** Makes a function that parses each text of a field, and notes the faults. */
export function fieldParser(data: object, spanOf: SpanOf, diagnostics: Diagnostic[]) {
  return <T>(field: string, what: string, parse: (text: string) => Parsed<T>): T[] =>
    listOf((data as Record<string, OneOrMany<string> | undefined>)[field]).flatMap((text, index) => {
      const fault = faultBeforeParsing(text, what);
      const parsed = fault ? { error: fault } : parse(text);
      if (!parsed.error) return [parsed.value];
      diagnostics.push(
        invalidPattern({ what, fault: parsed.error }, faultSpan(spanOf([field, index]), text, parsed.error)),
      );
      return [];
    });
}

function parseCapability(text: string): Parsed<CapabilityPattern> {
  if (!/[\s|,]/.test(text)) return { value: { text, name: text.split(/\*+/) } };
  return { error: { message: "it must be one dotted name, such as `payments.*`", hint: "write a list for several" } };
}

function parseExecutable(text: string): Parsed<CommandPattern> {
  if (!/[\s,]/.test(text.trim())) return parseCommandPattern(text);
  return {
    error: {
      message: "it has more than one word",
      hint: "write a list for several, or `command` for one with arguments",
    },
  };
}

function chosen<T>(given: OneOrMany<T> | undefined, all: readonly T[], byDefault: readonly T[]): readonly T[] {
  return given === undefined ? byDefault : all.filter((each) => listOf(given).includes(each));
}

function fieldsOf(
  entry: RuleEntry,
  kind: RuleKind,
  action: Action,
  commandsOf: CommandsOfCheck,
  diagnostics: Diagnostic[],
): object {
  const { spec, layer, spanOf } = entry;
  const each = fieldParser(spec, spanOf, diagnostics);
  const scope = layer === BUILTIN || layer === PERSONAL ? "everywhere" : { folder: folderOf(layer) };
  const globs = (field: string): Glob[] => each(field, "path pattern", (text) => parseGlob(text.trim(), scope));
  const commands = (field: string): CommandPattern[] => each(field, "command pattern", parseCommandPattern);
  const capabilities = (field: string): CapabilityPattern[] => each(field, "capability pattern", parseCapability);
  switch (kind) {
    case "command":
      return {
        action,
        commands: [...commands("command"), ...each("executables", "program name", parseExecutable)],
        except: commands("except"),
        rewrite: each("rewrite_to", "replacement", parseRewrite)[0],
      };
    case "protected_path":
      return {
        action,
        paths: globs("paths"),
        except: globs("except"),
        access: chosen(spec.access, ["read", "write", "commit"], ["write"]),
      };
    case "required_check":
      return {
        action,
        whenChanged: globs("when_changed"),
        checks: listOf(spec.checks)
          .map(oneLine)
          .map((name) => ({ name, commands: commandsOf(name) ?? listOf(commandOfCheck(name)) })),
        at: chosen(spec.at, ["commit", "stop"], ["commit", "stop"]),
      };
    case "diff_class":
      return {
        action: "allow",
        whenAllChanged: globs("when_all_changed"),
        skipChecks: listOf(spec.skip_checks).map(oneLine),
      };
    case "capability":
      return { action, capabilities: capabilities("capability"), except: capabilities("except") };
  }
}

export function lowerRule(entry: RuleEntry, commandsOf: CommandsOfCheck): Checked<Rule | undefined> {
  const { spec, layer, source, spanOf } = entry;
  const shape = shapeOf(entry);
  if (!shape.value) return { value: undefined, diagnostics: shape.diagnostics };

  const diagnostics: Diagnostic[] = [];
  const { kind, action } = shape.value;
  // `shapeOf` has seen to it that the action is one that the kind takes.
  const rule = {
    id: qualifiedId(layer, spec.id),
    layer,
    kind,
    ...fieldsOf(entry, kind, action, commandsOf, diagnostics),
    priority: spec.priority ?? 0,
    reason: spec.reason?.trim() || undefined,
    condition: fieldParser(spec, spanOf, diagnostics)("condition", "condition", parseCondition)[0],
    source,
    span: source.origin === "builtin" ? undefined : spanOf([]),
  } as Rule;
  return { value: diagnostics.length === 0 ? rule : undefined, diagnostics };
}
