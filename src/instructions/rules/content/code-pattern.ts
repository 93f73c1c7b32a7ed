// Converts a piece of code, as it is written in prose, to the pattern of a content rule.
import { call, type Construct } from "../../../../grammar/sentence/lexicon/construct.ts";
import { COMMENT_MARKER, constructOf, HTML_ELEMENTS } from "../../../../grammar/sentence/lexicon/constructs.ts";
import { SAMPLE_NAMES } from "../../../../grammar/sentence/lexicon/programs.ts";
import { MARKUP, UTILITY_CLASS } from "../../../../grammar/sentence/lexicon/styling.ts";
import { isCommand, isFlag, isPath } from "../../../../grammar/sentence/shapes.ts";
import { partsOf } from "../command-text.ts";
import type { RuleDraft } from "../extraction.ts";
import { importPattern } from "./module-pattern.ts";

export interface CodePattern extends Pick<
  Construct,
  "files" | "except" | "exceptions" | "purposes" | "isLocal" | "isInProse" | "nearby"
> {
  readonly fields: Pick<RuleDraft, "forbid" | "forbid_regex" | "forbid_import" | "where">;
  /** A `known` pattern is in the lexicon. A `common` one is a plain word, which honest code may hold anywhere. */
  readonly kind: "known" | "distinctive" | "common";
  /** Some part of the project is likely to need it, so a ban should say which part may not have it. */
  readonly needsPlace?: boolean;
}

const TEMPLATES = ["*.tsx", "*.jsx", "*.vue", "*.svelte"];

/** The names of naming styles, and of an agent's own tools. */
const NOT_CODE =
  /^\w+case$|^mcp__|^@mentions?$|^(?:Todo(?:Write|Read)|Web(?:Fetch|Search)|MultiEdit|AskUserQuestion|Task\w*)$/i;

const IMPORT = /^import (?:(?:\.\.\.|…|\* as \w+|\w+) from )?["']?([^\s"']+)["']?;?$/;

/** Whether a name can only be a module: `@acme/core`, `node:fs`. */
const isScoped = (name: string): boolean => /^(?:@[\w.-]+\/|node:|bun:|package:)\w/.test(name);

/** The text up to the first placeholder or empty argument list: `Optional[` of `Optional[T]`, `log(` of `log()`. */
function literalPart(code: string): string {
  return code
    .replace(/\.\.\.|…|(?<=[\w.])\*$/, "\0")
    .replace(/(?<=\w[<[])[A-Z](?:, ?[A-Z])*[>\]]|(?<=[( ])<\w+>|(?<=[\w!]\()\);?$/, "\0")
    .replace(/\0.*/, "")
    .trim();
}

/** Whether code is an illustration, such as `const { a, b } = obj`, and not a name that could be searched for. */
function isSnippet(text: string): boolean {
  const isPhrase = /^(?:new \S+|from \S+ import \w+|use \S+|[!=]==? \w+|#!?\[.*|@\w+\(.*|[a-z]+_\w+:? :?\w+)$/.test(
    text,
  );
  const hasSampleName = partsOf(text).some((part) => SAMPLE_NAMES.has(part.toLowerCase()) || /^[a-cxy]$/.test(part));
  return hasSampleName || (text.includes(" ") && !isPhrase) || /\)\.|^[\W\d]*$/.test(text);
}

/** Outside SQL, these are the names of constants. */
const SQL_VERB = /^(?:SELECT|INSERT|UPDATE|DELETE|MERGE|ALTER|TRUNCATE)$/;

/** Whether text has a shape that English words and the usual names of variables lack. */
const isDistinctive = (text: string): boolean =>
  !SQL_VERB.test(text) &&
  /[a-z][A-Z]|\w_\w|\w\.\w|::|[(<[@#$]|\w!|^\.\w|^new |^(?!(?:Promise|String|Object|Array|Error|Result|Option)$)[A-Z]\w{4}/.test(
    text,
  );

function knownPattern(code: string, inSight: readonly string[]): CodePattern | undefined {
  const [, element] = /^(<[a-z]+) ?\/?>$/.exec(code) ?? [];
  if (element && HTML_ELEMENTS.has(element.slice(1)))
    return {
      fields: { forbid: [element], where: "code" },
      kind: "known",
      files: TEMPLATES,
      purposes: element === "<img" ? "image" : element.slice(1) + "s",
    };
  if (UTILITY_CLASS.test(code) && inSight.includes("*.tsx")) {
    const fields = { forbid: [code.replace("*", "")], where: "anywhere" } as const;
    return { fields, kind: "known", files: MARKUP, isLocal: true };
  }
  const construct = constructOf(code, inSight);
  if (!construct) return undefined;
  const { spelling, regex, where = "code", ...scope } = construct;
  const text = /^\w+\[/.test(code) ? `${spelling}[` : spelling;
  return {
    fields: { ...(regex ? { forbid_regex: [regex] } : { forbid: [text] }), where },
    kind: "known",
    ...scope,
  };
}

/** The pattern for code that the lexicon does not know, or knows only in another language. */
export function literalPattern(code: string): CodePattern | undefined {
  const comment = code.replace(COMMENT_MARKER, "");
  const text = literalPart(comment);
  if (comment !== code) {
    const isDirective = /^[\w@-]+:|^@/.test(text);
    return text
      ? { fields: { forbid: [text], where: "comments" }, kind: isDirective ? "distinctive" : "common" }
      : undefined;
  }
  const isOtherName =
    NOT_CODE.test(code) ||
    isCommand(code) ||
    isFlag(code) ||
    (isPath(code) && !/^\.\w+[A-Z]|^\w+\.\*$|^[\w.]+\.[A-Z][a-z]+$/.test(code));
  if (isOtherName || isSnippet(text) || /^[\w-]+(?:[-:][\w-]+)$/.test(text)) return undefined;
  // "Do not use `json()`" is not about `response.json()`.
  if (/^[a-z]+\($/.test(text))
    return { fields: { forbid_regex: [call(text.slice(0, -1))], where: "code" }, kind: "distinctive" };
  // `where: code` would hide the string in `env("HOME")`.
  const where = /["']/.test(text) ? "anywhere" : "code";
  return { fields: { forbid: [text], where }, kind: isDistinctive(text) ? "distinctive" : "common" };
}

export function codePattern(code: string, inSight: readonly string[]): CodePattern | undefined {
  const module = isScoped(code) ? code : IMPORT.exec(code)?.[1];
  return knownPattern(code, inSight) ?? (module ? importPattern(module, inSight) : literalPattern(code));
}
