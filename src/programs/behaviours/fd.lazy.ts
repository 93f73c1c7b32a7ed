// `fd` prints the paths whose names match a pattern, or runs a command on them.
import { once } from "../../base/collections.ts";
import { baseName, joinPath, pathWithin, segmentsOf } from "../../base/paths.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { folderDeletionEffects } from "../deletion.ts";
import { exclusionFilter, pathMatcher, RIPGREP_GLOBS } from "../exclusions.ts";
import { isKnown, pathIn, rootDeletionEffects, textsOf } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";
import { printsFrom } from "../search-pattern.ts";
import { outputSteps } from "./output.ts";
import { fillPlaceholder } from "./repeaters.ts";

/** The placeholders for a part of the path, such as `{/}` for its last name. */
const PATH_PART = /\{(?:\/\/|\/\.|[/.])\}/g;

function textsOfOption(call: ProgramCall, name: string): string[] {
  return call.valuesOf(name).map(({ text }) => text);
}

/** A pattern ignores case unless it has a capital. One that is unknown may match any name. */
function patternTest(call: ProgramCall, pattern: string): (name: string) => boolean {
  if (pattern === "" || !isKnown(pattern)) return () => true;
  const ignoresCase = call.has("--ignore-case") || (!call.has("--case-sensitive") && !/(?<!\\)[A-Z]/.test(pattern));
  if (call.has("--glob")) {
    const fold = (text: string): string => (ignoresCase ? text.toLowerCase() : text);
    const matches = pathMatcher(fold(pattern), RIPGREP_GLOBS);
    return (name) => matches(fold(name));
  }
  const matches = printsFrom({
    patterns: [pattern],
    syntax: call.has("--fixed-strings") ? "fixed" : "perl",
    ignoresCase,
  });
  return (name) => matches(name) !== false;
}

/** The paths that are found below one start. Hidden and ignored ones are passed over, unless a flag asks for them. */
function foundBelow(call: ProgramCall, pattern: string, start: string): string[] {
  const { system, cwd } = call;
  const root = pathIn(cwd, start);
  if (root === undefined) return [joinPath(start, UNKNOWN)];
  const matches = patternTest(call, pattern);
  const isKept = exclusionFilter(textsOfOption(call, "--exclude"), RIPGREP_GLOBS);
  const endings = textsOfOption(call, "--extension").map((text) => `.${text.replace(/^\./, "").toLowerCase()}`);
  const types = textsOfOption(call, "--type").map((text) => text.charAt(0));
  const maxDepth = Number(textsOfOption(call, "--max-depth").at(-1)) || Infinity;
  const [seesHidden, seesIgnored] = [call.has("--hidden", "--unrestricted"), call.has("--no-ignore", "--unrestricted")];

  const isOfType = (path: string): boolean =>
    types.includes("f") === types.includes("d") || types.includes("d") === (system.namesIn(path) !== undefined);
  return system.pathsBelow(root).flatMap((path) => {
    const relative = pathWithin(root, path) ?? "";
    const names = segmentsOf(relative);
    const isFound =
      names.length <= maxDepth &&
      (seesHidden || !names.some((name) => name.startsWith("."))) &&
      (endings.length === 0 || endings.some((ending) => relative.toLowerCase().endsWith(ending))) &&
      matches(call.has("--full-path") ? path : baseName(path)) &&
      isKept(relative) &&
      isOfType(path) &&
      (seesIgnored || !system.gitStatus(root).ignoredEntry(path));
    return isFound ? joinPath(start.replace(/(.)\/$/, "$1"), relative) : [];
  });
}

/** With no placeholder in the command, each path is added at its end. */
function commandWith(call: ProgramCall, command: readonly Argument[], found: Argument): Argument[] {
  const words = command.map((word) => {
    const text = word.text.replace(PATH_PART, UNKNOWN);
    return text === word.text ? word : { text };
  });
  const hasPlaceholder = command.some((word, at) => word !== words[at] || word.text.includes("{}"));
  return hasPlaceholder ? fillPlaceholder(call, words, "{}", found) : [...words, found];
}

export function fd(call: ProgramCall): ProgramStep[] {
  const [exec] = call.optionsOf("--exec", "--exec-batch");
  const own = new Set(call.argv.slice(0, exec?.index));
  const [pattern = { text: "" }, ...given] = call.operands.filter((word) => own.has(word));
  const named = [...given, ...call.valuesOf("--search-path")];
  const starts = named.length > 0 ? named : [{ text: "." }];
  const matches = once(() => starts.flatMap(textsOf).flatMap((start) => foundBelow(call, pattern.text, start)));
  const found = { text: UNKNOWN, matches };
  if (!exec) return outputSteps(found);

  const rest = [exec.value, ...call.operands.filter((word) => !own.has(word))];
  const end = rest.findIndex(({ text }) => text === ";");
  const argv = commandWith(call, end < 0 ? rest : rest.slice(0, end), found);
  const step: ProgramStep = { kind: "command", argv, detached: true };
  if (!["rm", "unlink"].includes(baseName(exec.value.text))) return [step];

  // As with `find`, the search is taken to delete in each start the name that it looks for, or else everything.
  const takesAll = /^\.?\*?$/.test(pattern.text) && !call.has("--extension");
  const name = takesAll ? "*" : pattern.text.replace(/[^\w.-]/g, "").replace(/^\.*$/, UNKNOWN);
  const deleted = starts.flatMap(textsOf).map((start) => ({ text: `${start}/${name}` }));
  const vital = takesAll ? rootDeletionEffects(call, starts) : [];
  return vital.length > 0 ? vital : [...folderDeletionEffects(call, deleted), step];
}
