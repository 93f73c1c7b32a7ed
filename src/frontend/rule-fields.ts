// What a rule kind's `lower.ts` exports, and the parsers of fields that it is given.
import { listOf } from "../base/collections.ts";
import type { Parsed, ParseError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { Span } from "../base/source.ts";
import { invalidPattern } from "../diagnostics/catalogue/declarations.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Action } from "../ir/action.ts";
import type { CommandPattern, Glob } from "../ir/patterns.ts";
import type { OneOrMany, RuleSpec } from "../ir/rule-spec.ts";
import type { RuleBase } from "../ir/rule.ts";
import type { SpanOf } from "./data/located.ts";

export type SpecField = keyof RuleSpec;

export interface FieldReader {
  readonly spec: RuleSpec;
  readonly each: FieldParser;
  /** Parses a field of path patterns, which are relative to the rule's layer. */
  readonly globs: (field: SpecField) => Glob[];
  readonly commandsOfCheck: CommandsOfCheck;
}

export interface KindSyntax<R> {
  /** A rule must have one field of each group. These fields also tell its kind. */
  readonly needs: readonly (readonly SpecField[])[];
  readonly allows: readonly SpecField[];
  /** The values of pattern fields that a rule leaves out. */
  readonly defaults?: Partial<RuleSpec>;
  readonly actions: readonly Action[];
  /** The fields that hold path patterns. */
  readonly globs: readonly SpecField[];
  lower(fields: FieldReader): Omit<R, keyof RuleBase | "kind" | "action">;
  /** A limit on how the rule is matched, for `policy list`. */
  caveat?(rule: R): string | undefined;
}

export const ALL_BUT_REWRITE: readonly Action[] = ["block", "require_approval", "warn", "allow"];

/** Parses each text of a field. `what` names such a text in a diagnostic, and one that has an error is left out. */
type FieldParser = <T>(field: string, what: string, parse: (text: string) => Parsed<T>) => T[];

/** The commands that `check_commands` gives a check, if it names it. */
export type CommandsOfCheck = (name: string) => readonly CommandPattern[] | undefined;

/**
 * The span of the error within a pattern, if the file has the pattern verbatim, bare or quoted. Otherwise all of
 * `span`.
 */
function errorSpan(span: Span, text: string, { offset, length = 0 }: ParseError): Span {
  const padding = span.end - span.start - text.length;
  if (offset === undefined || (padding !== 0 && padding !== 2)) return span;
  const start = span.start + padding / 2 + offset;
  return { file: span.file, start, end: start + length };
}

function errorBeforeParsing(text: string, what: string): ParseError | undefined {
  if (/[\0\p{Cs}]/u.test(text)) return { message: "it holds a character that no name can" };
  // A rule may well forbid a curly quote or a dash, so text is not searched for typos.
  if (what === "text") return text.length > LIMITS.patternLength ? typoIn(text) : undefined;
  return what === "condition" || what === "regular expression" ? undefined : typoIn(text.trimEnd());
}

/** Parse errors are added to `diagnostics`. */
export function fieldParser(data: object, spanOf: SpanOf, diagnostics: Diagnostic[]): FieldParser {
  return (field, what, parse) =>
    listOf((data as Record<string, OneOrMany<string> | undefined>)[field]).flatMap((text, index) => {
      const error = errorBeforeParsing(text, what);
      const parsed = error ? { error } : parse(text);
      if (!parsed.error) return [parsed.value];
      diagnostics.push(
        invalidPattern({ what, error: parsed.error }, errorSpan(spanOf([field, index]), text, parsed.error)),
      );
      return [];
    });
}

/** The given words in the order of `all`, so that the order in the file is no part of a rule's meaning. */
export function chosen<T>(given: OneOrMany<T> | undefined, all: readonly T[], byDefault: readonly T[]): readonly T[] {
  return given === undefined ? byDefault : all.filter((each) => listOf(given).includes(each));
}

// Typing errors that a pattern would take literally, so that its rule would silently match nothing.

const AS_A_LIST = "give each pattern as an item of a list";

const TYPOS: readonly (Pick<ParseError, "message" | "hint"> & { readonly regex: RegExp })[] = [
  { regex: /(?<!\S)[“”„‘]/, message: "this is a curly quote", hint: 'write a straight one, `"`' },
  { regex: /^`(?=.*`$)/, message: "backticks are no quotes here", hint: "leave them out" },
  { regex: /(?<!\S)[–—−](?=[a-z-])/i, message: "this is a dash, not a hyphen", hint: "write `-` or `--`" },
  { regex: /[\u200B\u2060\uFEFF]/, message: "it holds an invisible character", hint: "type it again" },
  { regex: /(?<=^[^"']*)\n/, message: "it has more than one line", hint: AS_A_LIST },
  {
    regex: /,(?=\s)(?<=^[^"']*)/,
    message: "a comma and a space would be part of the name",
    hint: `${AS_A_LIST}, and put no space in \`{a,b}\`; to mean it, write \`,?\` in a path, or quote the word of a command`,
  },
];

/** Finds a typo in a pattern. Conditions do not need this, since their grammar rejects such text. */
function typoIn(pattern: string): ParseError | undefined {
  if (pattern.length > LIMITS.patternLength) {
    return { message: `it is longer than the limit of ${LIMITS.patternLength} characters` };
  }
  for (const { regex, message, hint } of TYPOS) {
    const offset = pattern.search(regex);
    if (offset >= 0) return { message, hint, offset, length: 1 };
  }
  return undefined;
}
