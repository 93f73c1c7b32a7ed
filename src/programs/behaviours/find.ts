import { append, once } from "../../base/collections.ts";
import { baseName, folderName, pathWithin, resolvePath, segmentsOf } from "../../base/paths.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { folderDeletionEffects } from "../deletion.ts";
import { deleting, pathEffects, pathIn, rootDeletionEffects, textsOf } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";
import { type FindAction, FindExpression, RUNS_COMMAND } from "./find-expression.ts";
import { outputSteps } from "./output.ts";
import { fillPlaceholder } from "./repeaters.ts";

const PRINT: FindAction = { name: "-print", words: [] };
/** As in `-exec sh -c 'rm -r {}'`, where the script cannot be read with each path in it. */
const DELETES_IN_SCRIPT = /(?:^|[;&|] ?)rm (?:-\w+ )*["']?\{\}/;
const FILTER_TESTS = ["-name", "-iname", "-path", "-ipath", "-regex", "-iregex", "-empty"];

interface Search {
  readonly call: ProgramCall;
  readonly starts: readonly Argument[];
  readonly expression: FindExpression;
}

function searchOf(call: ProgramCall): Search {
  const words = call.argv.slice(1);
  const first = words.findIndex(({ text }) => !/^-(?:[HLPEXdsx]|O\d)$/.test(text));
  const end = words.findIndex(({ text }, at) => at >= first && /^(?:-.|[(!]$)/.test(text));
  const starts = words.slice(Math.max(first, 0), end < 0 ? undefined : end);
  return {
    call,
    starts: starts.length > 0 ? starts : [{ text: "." }],
    expression: new FindExpression(end < 0 ? [] : words.slice(end)),
  };
}

/** Evaluates the expression over a bounded walk, and adds each path to the list of every action that it may reach. */
function collect({ call, expression }: Search, start: string, found: Map<FindAction, string[]>): void {
  const { system, cwd } = call;
  const root = pathIn(cwd, start);
  const { tests, actions } = expression;
  const [least, most] = [Number(tests.get("-mindepth") ?? 0), Number(tests.get("-maxdepth") ?? Infinity)];
  const walked = root === undefined ? [] : system.pathsBelow(root).map((path) => pathWithin(root, path) ?? "");
  // Where the walk sees nothing, as in an ignored or unknown folder, the pattern stands for what it would find.
  const below = walked.length > 0 ? walked : [tests.get("-name") ?? "*"];
  const pruned = new Set<string>();
  call.spend(below.length * call.argv.reduce((steps, { text }) => steps + 1 + (text.length >> 3), 0));

  for (const relativePath of ["", ...below]) {
    const depth = segmentsOf(relativePath).length;
    if (pruned.has(folderName(relativePath))) pruned.add(relativePath);
    if (pruned.has(relativePath) || depth < least || depth > most) continue;
    const path = relativePath === "" ? start : `${start.replace(/\/$/, "")}/${relativePath}`;
    const reached = new Set<FindAction>();
    const names = (): readonly string[] | undefined =>
      root === undefined ? undefined : system.namesIn(resolvePath(root, `./${relativePath}`));
    const passes = expression.evaluate({ path, names }, reached) !== false;
    if (passes && actions.every(({ name }) => name === "-prune")) reached.add(PRINT);
    for (const action of reached) {
      if (action.name === "-prune") pruned.add(relativePath);
      append(found, /^-print0?$/.test(action.name) ? PRINT : action, path);
    }
  }
}

function hasFilter({ expression: { tests } }: Search): boolean {
  return FILTER_TESTS.some((test) => tests.has(test) && tests.get(test) !== "*");
}

/** Deleting files by name is routine even from `/`, so only an unfiltered delete is `system.delete_root`. */
function startDeletionEffects(search: Search): ProgramStep[] {
  return hasFilter(search) ? [] : rootDeletionEffects(search.call, search.starts);
}

/** The search is taken to delete, in each of its starts, the name that it looks for, or else everything. */
function foundDeletionEffects(search: Search): ProgramStep[] {
  const { call, starts, expression } = search;
  if (expression.tests.has("-empty")) return [];
  const name = hasFilter(search) ? (expression.tests.get("-name") ?? UNKNOWN) : "*";
  const deleted = starts.flatMap(textsOf).map((start) => ({ text: `${start}/${name}` }));
  return folderDeletionEffects(call, deleted);
}

function stepsOfAction(search: Search, { name, words }: FindAction, found: Argument): ProgramStep[] {
  const { cwd } = search.call;
  if (name === "-delete") {
    const takesAll = search.expression.tests.size === 0;
    const vital = startDeletionEffects(search);
    if (vital.length > 0) return vital;
    return [
      ...foundDeletionEffects(search),
      ...deleting(pathEffects("write", cwd, takesAll ? search.starts : [found], takesAll)),
    ];
  }
  if (name.startsWith("-f")) return pathEffects("write", cwd, words.slice(0, 1));
  if (!RUNS_COMMAND.test(name)) return [];
  const deletes = ["rm", "unlink"].includes(baseName(words[0]?.text ?? ""));
  const absolute = { text: UNKNOWN, matches: () => textsOf(found).map((text) => pathIn(cwd, text) ?? text) };
  return [
    ...(deletes ? startDeletionEffects(search) : []),
    ...(deletes || words.some(({ text }) => DELETES_IN_SCRIPT.test(text)) ? foundDeletionEffects(search) : []),
    {
      kind: "command",
      argv: fillPlaceholder(search.call, words, "{}", absolute),
      cwd: { ...cwd, known: cwd.known && !name.endsWith("dir") },
      detached: true,
    },
  ];
}

export function find(call: ProgramCall): ProgramStep[] {
  const search = searchOf(call);
  const found = once(() => {
    const byAction = new Map<FindAction, string[]>();
    for (const start of search.starts.flatMap(textsOf)) collect(search, start, byAction);
    return byAction;
  });
  const foundBy = (action: FindAction): Argument => ({ text: UNKNOWN, matches: () => found().get(action) ?? [] });
  return [
    ...search.expression.actions.flatMap((action) => stepsOfAction(search, action, foundBy(action))),
    ...outputSteps(foundBy(PRINT)),
  ];
}
