// Reports valid patterns that are in another tool's notation, so that their rule could never match. Only sources are
// checked: a policy.yaml that an earlier release stored with such a pattern still opens.
import { listOf } from "../base/collections.ts";
import type { ParseError } from "../base/errors.ts";
import { pathWithin, segmentsOf } from "../base/paths.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import { quoted } from "../base/text.ts";
import { invalidPattern } from "../diagnostics/catalogue/declarations.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { isPackLayer, qualifiedId } from "../ir/layer.ts";
import { type Declarations, type RuleEntry, shorthandRules } from "./layers/declarations.ts";
import { globFieldsOf } from "./rule-shape.ts";

const AS_LITERAL = "to mean the character itself, write `?` in its place";
const AS_ALTERNATIVES = `write a list, or \`{a,b}\`; ${AS_LITERAL}`;

/** Brackets are literal, for routes such as `app/[id]/`. This matches only the forms that no route has. */
const CHARACTER_CLASS = /\[(?:[!^][^\]/]+|(?:\w-\w)+)\]|\.[\w*]*\[\w+\]\w*$/;

const NOTATIONS: readonly (ParseError & { readonly isIn: (glob: string) => boolean })[] = [
  {
    isIn: (glob) => /[@+?!]\(/.test(glob),
    message: "extended globs are not supported",
    hint: "write `{a,b}` for a choice",
  },
  { isIn: (glob) => glob.includes("|"), message: "`|` would be part of the name", hint: AS_ALTERNATIVES },
  {
    isIn: (glob) => /,(?![?\s])/.test(glob.replace(/\{.*\}/, "")),
    message: "a comma outside braces would be part of the name",
    hint: AS_ALTERNATIVES,
  },
  {
    isIn: (glob) => CHARACTER_CLASS.test(glob) || /\[(\w)\1\]/i.test(glob),
    message: "brackets are literal here, and no character class",
    hint: `write \`{a,b}\` for a choice; ${AS_LITERAL}`,
  },
  {
    isIn: (glob) => glob.startsWith("^"),
    message: "it is a glob, and no regular expression",
    hint: "leave out the `^`",
  },
];

/** `/tmp/` and `/var/` are left out: many projects have such a folder, and git often ignores it. */
const SYSTEM_FOLDERS = ["etc", "usr", "home", "Users", "root", "opt", "mnt", "private", "proc", "dev"];

function absolutePathError(glob: string, files: ProjectFiles): ParseError | undefined {
  const message = "a leading `/` is the project's root, so this names nothing";
  const [first = "", ...rest] = segmentsOf(glob);
  if (/^[a-z]:[\\/]/i.test(glob))
    return { message: "a path pattern has no drive", hint: "write it from the project's root, or from `~/`" };
  if (!/^\/[^/]/.test(glob) || files.has(first)) return undefined;
  const inProject = files.location === undefined ? undefined : pathWithin(files.location, glob);
  if (inProject) return { message, hint: `write ${quoted(`/${inProject}`)}` };
  const isOfSystem = SYSTEM_FOLDERS.includes(first) && (rest.length > 0 || first === "etc");
  return isOfSystem ? { message, hint: `for the root of the file system, write ${quoted(`/${glob}`)}` } : undefined;
}

const HOST_TOOLS = /^(?:[A-Z][A-Za-z]*(?:\(.*\))?|apply_patch|run_shell_command|(?:read|write)_file|web_fetch)$/;

function capabilityError(pattern: string, isDisabledTool: boolean): ParseError | undefined {
  const message = "this is a host's spelling, which no call carries";
  if (pattern.startsWith("mcp__"))
    return { message, hint: `write ${quoted(pattern.replace("__", ".").replace("__", "."))}` };
  const isToolName = HOST_TOOLS.test(pattern) || (isDisabledTool && /^[\w-]+$/.test(pattern));
  const name = pattern.replace(/\(.*/, "");
  return isToolName
    ? { message, hint: `write ${quoted(`tool.${name}`)} for that tool, or see \`policy list --capabilities\`` }
    : undefined;
}

function diagnosticsOf({ spec, spanOf }: RuleEntry, files: ProjectFiles): Diagnostic[] {
  const each = (
    field: keyof RuleEntry["spec"],
    what: string,
    errorOf: (text: string) => ParseError | undefined,
  ): Diagnostic[] =>
    listOf(spec[field]).flatMap((text, index) => {
      const error = errorOf(String(text).trim());
      return error ? invalidPattern({ what, error }, spanOf([field, index])) : [];
    });
  const globError = (glob: string): ParseError | undefined =>
    NOTATIONS.find(({ isIn }) => isIn(glob)) ?? absolutePathError(glob, files);
  return [
    ...globFieldsOf(spec).flatMap((field) => each(field, "path pattern", globError)),
    ...each("capability", "capability pattern", (pattern) => capabilityError(pattern, spec.id === "disabled_tools")),
  ];
}

/** Reports the patterns that could never match. A pack's rule cannot be edited, so a waiver silences its error. */
export function unbindingPatterns({ layers, rules }: Declarations, files: ProjectFiles): Diagnostic[] {
  const waived = new Set(layers.flatMap(({ layer }) => layer.settings.waive ?? []).map(({ rule }) => rule));
  return [...rules, ...layers.flatMap(shorthandRules)]
    .filter(
      ({ layer, spec, source }) => source.file && !(isPackLayer(layer) && waived.has(qualifiedId(layer, spec.id))),
    )
    .flatMap((entry) => diagnosticsOf(entry, files));
}
