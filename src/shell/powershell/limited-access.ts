// Finds the accesses that their place in a script makes limited: `Get-Content .env | Measure-Object` shows no secret,
// and `if (-not (Test-Path .env)) { Copy-Item .env.example .env }` overwrites nothing.
import type { PipelineStage, PowerShellNode } from "../../../grammar/powershell/syntax.ts";
import type { LimitedAccess } from "../../ir/effect.ts";
import { hasOneLineValues } from "../../programs/filters.ts";
import { pathIn } from "../../programs/path-effects.ts";
import type { ProcessContext, ProgramStep } from "../../programs/program.ts";
import type { PowerShellFrame } from "./frame.ts";

const MAX_READERS = 8;
const MAX_READER_LENGTH = 1000;

const TESTS_MISSING = /^\(\s*(?:-not|!)\s*\(\s*test-path\s+(?:-(?:literal)?path\s+)?(["']?)([\w./\\-]+)\1\s*\)\s*\)$/i;
const READS_LINES = /^(?:get-content|gc|cat|type)\s[^({]*$/i;
const KEEPS_LINES_WHOLE = /^(?:where-object|where|\?)\s*\{[^;|{}]*\}$/i;
const COUNTS = /^(?:measure-object|measure)(?:\s+-(?:line|word|character))*$/i;
const FOR_EACH = /^(?:foreach-object|foreach|%)\s*\{([^]*)\}$/i;
/** `($_ -split '=')[0]`, `$_.Split('=')[0]` or `$_ -replace '=.*', '=***'`, without its spaces. */
const DROPS_VALUE =
  /^(?:(?:\(\$_-split["']=["'](?:,2)?\)|\$_\.split\(["']=["'](?:,2)?\))\[0\](?:\.trim\(\))?|\$_-replace["']=\.[*+]\$?["'](?:,["'][^"'$]*["'])?)$/i;
const SETS_VARIABLE = /^(?:\[(?:system\.)?environment\]::setenvironmentvariable\(|set-item\s+(?:-path\s+)?["']?env:)/i;
const PRINTS_VARIABLE =
  /\b(?:write-\w+|echo)\b[^;\n]{0,200}\$(?!lastexitcode)|(?:^|[;{(\n]) *(?:"[^"\n]{0,200})?\$\{?env:\w+\b(?! *\+?=)|(?<![${])\benv:(?!\\?\$)|getenvironmentvariable|printenv/i;

function textOf({ start, end }: PowerShellNode, { source }: PowerShellFrame): string {
  return end - start > MAX_READER_LENGTH ? "" : source.text.slice(start, end).trim();
}

/** The file that is missing if the condition of an `if` holds. */
export function fileShownMissing(condition: PowerShellNode, frame: PowerShellFrame): string | undefined {
  return TESTS_MISSING.exec(textOf(condition, frame))?.[2]?.replaceAll("\\", "/");
}

/** Whether a statement prints nothing, and does no more than set variables. */
function onlyAssigns(node: PowerShellNode, frame: PowerShellFrame): boolean {
  if (node.kind === "block") return node.body.every((each) => onlyAssigns(each, frame));
  if (node.kind === "if") return node.clauses.every(({ body }) => onlyAssigns(body, frame));
  if (node.kind === "jump") return node.value === undefined;
  return node.kind === "assignment" || SETS_VARIABLE.test(textOf(node, frame));
}

/** What is shown of the files that the first stage of a pipeline reads, once their lines have passed through the rest. */
export function shownThrough(stages: readonly PipelineStage[], frame: PowerShellFrame): LimitedAccess | undefined {
  const [first, ...readers] = stages.slice(0, MAX_READERS);
  if (!first || readers.length === 0 || !READS_LINES.test(textOf(first.node, frame))) return undefined;
  const at = readers.findIndex(({ node }) => !KEEPS_LINES_WHOLE.test(textOf(node, frame)));
  const reader = readers[at]?.node;
  if (reader?.kind !== "command" || stages.slice(0, at + 1).some(({ redirects }) => redirects.length > 0))
    return undefined;
  const typed = textOf(reader, frame);
  if (COUNTS.test(typed)) return "test";
  const body = FOR_EACH.exec(typed)?.[1];
  if (body === undefined) return undefined;
  if (DROPS_VALUE.test(body.replace(/\s/g, ""))) return "public";
  const loads =
    /env:|setenv/i.test(body) && reader.args.every((arg) => arg.kind === "block" && onlyAssigns(arg, frame));
  if (!loads) return undefined;
  frame.interpreter.collector.spend(frame.source.text.length);
  return PRINTS_VARIABLE.test(frame.source.text) ? undefined : "load";
}

export function withLimitedAccess(
  steps: ProgramStep[],
  { cwd, system }: ProcessContext,
  { shown, missingFile }: PowerShellFrame,
): ProgramStep[] {
  const missing = missingFile === undefined ? undefined : pathIn(cwd, missingFile);
  return steps.map((step) => {
    if (step.kind !== "path") return step;
    if (step.access === "write") return step.path === missing && !step.deletes ? { ...step, only: "add" } : step;
    const isLimited = shown && (shown !== "public" || hasOneLineValues(system.readText(step.path) ?? ""));
    return isLimited ? { ...step, only: shown } : step;
  });
}
