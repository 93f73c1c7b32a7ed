import {
  Composer,
  type CST,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  type Node,
  Parser,
  type YAMLError,
  type YAMLMap,
} from "yaml";
import { once, weaklyMemoised } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import type { SourceFile, Span } from "../../base/source.ts";
import { quoted } from "../../base/text.ts";
import { invalidSyntax, limitExceeded } from "../../diagnostics/catalogue/files.ts";
import { type Checked, type Diagnostic, failed, type Label, startOf } from "../../diagnostics/diagnostic.ts";
import type { DataPath, Located } from "./located.ts";
import { readSimpleYaml, type TextRange } from "./simple-yaml.ts";
import { expandAliases } from "./yaml-aliases.ts";

export interface Yaml extends Located {
  /** Each comment, without its `#`. */
  readonly comments: readonly { readonly text: string; readonly offset: number }[];
}

const QUOTE_IT = 'put it in quotes, as in `"*.env"`';
const HINTS: Readonly<Record<string, string>> = {
  TAB_AS_INDENT: "indent with spaces",
  BAD_ALIAS: QUOTE_IT,
  BAD_SCALAR_START: "put the value in straight quotes",
  TAG_RESOLVE_FAILED: "put a value that starts with `!` in quotes",
  BLOCK_AS_IMPLICIT_KEY: "put a value that holds `: ` in quotes, and check the indentation",
  UNEXPECTED_TOKEN: "put a value that starts with a bracket, a brace or a quote in quotes as a whole",
  BAD_DQ_ESCAPE: "use single quotes around a value with backslashes",
};

/** Keys whose value is text even where it looks like a number, so that `version: 1.10` is not `1.1`. */
const TEXT_KEYS = new Set(["id", "name", "version", "min_version"]);

/** `  key: value` and its line end come to this many. */
const MAX_LEXEMES_FOR_VALUE = 8;

/** Parses one lexeme at a time, so that deep nesting, and values with no sign between them, are refused early. */
function tokenize(
  text: string,
  offset: number,
  lexemesLeft: number,
): { tokens: CST.Token[]; comments: Yaml["comments"] } | { limit: "nesting" | "values"; at: number } {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  const comments = [];
  let previous = "";
  parser.offset = offset;
  for (const lexeme of new Lexer().lex(text)) {
    // The lexer announces a scalar with this control character, and a block scalar may start with `#`.
    if (lexeme.startsWith("#") && previous !== "\u001F")
      comments.push({ text: lexeme.slice(1), offset: parser.offset });
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > LIMITS.nesting + 2) return { limit: "nesting", at: parser.offset };
    if (--lexemesLeft < 0) return { limit: "values", at: offset };
    if (tokens.at(-1)?.type === "error") break;
    previous = lexeme;
  }
  return { tokens: [...tokens, ...parser.end()], comments };
}

function rangeOf(file: string, node: unknown): Span | undefined {
  return isNode(node) && node.range ? { file, start: node.range[0], end: node.range[1] } : undefined;
}

function syntaxError(file: string, { code, message, pos }: YAMLError): Diagnostic {
  const problem = message.charAt(0).toLowerCase() + message.slice(1);
  return invalidSyntax({ language: "YAML", problem, hint: HINTS[code] }, { file, start: pos[0], end: pos[1] });
}

/** Indentation copied from a web page can be no-break spaces, which YAML reads as part of a key or value. */
const NO_BREAK_SPACE = /^(?:-|[a-z_]+:)?\u00A0/;

/** Reports what the parser accepts but we do not: a duplicate key, and an undefined alias such as `*.env`. */
function inspect(file: string, root: unknown): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const anchors = new Set<string>();
  const report = (node: unknown, problem: string, hint?: string, other?: Label): void => {
    diagnostics.push(invalidSyntax({ language: "YAML", problem, hint }, rangeOf(file, node), other));
  };
  const walk = (node: unknown, depth: number): void => {
    if (isAlias(node) && !anchors.has(node.source)) {
      report(node, `${quoted(`*${node.source}`)} has no quotes, so YAML reads it as an alias`, QUOTE_IT);
    }
    if (isScalar(node) && node.type === "PLAIN" && NO_BREAK_SPACE.test(node.source ?? "")) {
      report(node, "there is a no-break space here", "type ordinary spaces");
    }
    if (isSeq(node)) for (const item of node.items) walk(item, depth + 1);
    const keys = new Map<string, unknown>();
    for (const { key, value } of isMap(node) ? node.items : []) {
      if (isCollection(key) || isAlias(key)) {
        report(key, "this stands where a key belongs", "put it in quotes");
        continue;
      }
      const name = String(key);
      const first = rangeOf(file, keys.get(name));
      if (first) report(key, `duplicate key ${quoted(name)}`, undefined, { span: first, text: "first given here" });
      keys.set(name, key);
      if (depth < 3 && TEXT_KEYS.has(name) && isScalar(value) && typeof value.value === "number")
        value.value = value.source;
      walk(key, depth + 1);
      walk(value, depth + 1);
    }
    // An anchor counts only once its node has ended, so that no value can contain itself.
    if (isNode(node) && !isAlias(node) && node.anchor) anchors.add(node.anchor);
  };
  walk(root, 0);
  return diagnostics;
}

/** The pairs of a mapping by key, so that locating many errors in one mapping is not quadratic. */
const pairsOf = weaklyMemoised((map: YAMLMap) => new Map(map.items.map((pair) => [String(pair.key), pair])));

function nodeAt(root: Node | null, path: DataPath, part?: "key"): unknown {
  let node: unknown = root;
  for (const [depth, step] of path.entries()) {
    const pair = isMap(node) ? pairsOf(node).get(String(step)) : undefined;
    if (pair && part === "key" && depth === path.length - 1) return pair.key;
    const next = isSeq(node) ? node.items[Number(step)] : (pair?.value ?? pair?.key);
    if (!next) break;
    node = next;
  }
  return node;
}

/** Counts the matches of a global pattern, up to one more than `most`, and keeps none of them. */
function countOf(pattern: RegExp, text: string, most: number): number {
  let count = 0;
  while (count <= most && pattern.test(text)) count += 1;
  return count;
}

/**
 * The most values that a text may have, or the limit that it passes. The parser needs a kilobyte for each value or line,
 * so they are counted first, by their signs.
 */
function allowanceOf(yaml: string, isStoredAndSimple = false): number | "rules" | "values" {
  const rules = countOf(/[\s{,]["']?id["']?:/g, yaml, LIMITS.rules);
  if (rules > LIMITS.rules) return "rules";
  // A stored file gets the largest allowance, so that any file from an earlier release still opens.
  const most = LIMITS.yamlValues + LIMITS.yamlValuesForRule * (isStoredAndSimple ? LIMITS.rules : rules);
  return [/[,[{]|[:?-]\s/g, /\n/g].some((sign) => countOf(sign, yaml, most) > most) ? "values" : most;
}

/** Reads any YAML, with the `yaml` package. */
export function parseYaml({ path, text }: SourceFile, { start, end }: TextRange): Checked<Yaml | undefined> {
  const here = (offset: number): Span => ({ file: path, start: offset, end: offset });
  const source = text.slice(start, end);
  const allowance = allowanceOf(source);
  if (typeof allowance === "string") return failed(limitExceeded({ limit: allowance }, here(start)));

  const parsed = tokenize(source, start, allowance * MAX_LEXEMES_FOR_VALUE);
  if ("limit" in parsed) return failed(limitExceeded(parsed, here(parsed.at)));
  const [document, second] = new Composer({ uniqueKeys: false, merge: true, logLevel: "silent" }).compose(
    parsed.tokens,
    true,
    end,
  );
  if (!document || second) {
    return failed(
      invalidSyntax({ language: "YAML", problem: "a second document starts here" }, here(second?.range[0] ?? start)),
    );
  }
  const errors = [
    ...inspect(path, document.contents),
    ...[...document.errors, ...document.warnings]
      .slice(0, LIMITS.errorsInFile)
      .map((error) => syntaxError(path, error)),
  ];
  if (errors.length > 0) return failed(...errors.slice(0, LIMITS.errorsInFile));

  const exceeded = source.includes("&") ? expandAliases(document.contents) : undefined;
  if (exceeded) return failed(limitExceeded(exceeded, rangeOf(path, exceeded.at)));

  const spanOf: Yaml["spanOf"] = (at, part) => rangeOf(path, nodeAt(document.contents, at, part)) ?? here(start);
  try {
    const value: unknown = document.toJS();
    return { value: { value: value ?? {}, spanOf, comments: parsed.comments }, diagnostics: [] };
  } catch {
    return failed(invalidSyntax({ language: "YAML", problem: "`<<` can only merge mappings" }, here(start)));
  }
}

/** Reads the frontmatter of a source or, without `frontmatter`, a whole file that we store. */
export function readYaml(file: SourceFile, frontmatter?: TextRange): Checked<Yaml | undefined> {
  const range = frontmatter ?? { start: 0, end: file.text.length };
  const text = file.text.slice(0, range.end);
  const isWithinLimits = typeof allowanceOf(text.slice(range.start), !frontmatter) === "number";
  const simple = isWithinLimits ? readSimpleYaml(text, range.start, TEXT_KEYS) : undefined;
  if (!simple) return parseYaml(file, range);
  // Only a diagnostic needs the place of anything but a rule or a top-level key.
  const parsed = once(() => parseYaml(file, range).value);
  const spanOf: Yaml["spanOf"] = (path, part) => {
    const ranges = simple.ranges.get(String(path[0]));
    const ofItem = path.length === 2 && !part ? ranges?.items[Number(path[1])] : undefined;
    const known = path.length === 1 && part ? ranges?.key : ofItem;
    if (known) return { file: file.path, start: known.start, end: known.end };
    return parsed()?.spanOf(path, part) ?? startOf(file.path);
  };
  return { value: { value: simple.value, spanOf, comments: simple.comments }, diagnostics: [] };
}
