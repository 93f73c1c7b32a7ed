// A rule is stale once the files that it covered have moved to paths that it does not match.
import { memoised, once, unique } from "../../base/collections.ts";
import { baseName, withFolders } from "../../base/paths.ts";
import type { Move, ProjectFiles } from "../../base/project-files.ts";
import { sourceFile } from "../../base/source.ts";
import { quoted } from "../../base/text.ts";
import { targetMoved } from "../../diagnostics/catalogue/drift.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import { isLocalLayer, isPackLayer, isPresetLayer } from "../../ir/layer.ts";
import type { Glob, GlobPath } from "../../ir/patterns.ts";
import { definitionOf, specOf } from "../../ir/rule-spec.ts";
import type { Rule } from "../../ir/rule.ts";
import { isLiteral, matchesProjectPath, pathMatcher } from "../../patterns/glob.ts";
import { readDocument } from "../layers/document.ts";
import { lowerPolicy } from "../lower-policy.ts";

export interface MovedTarget {
  readonly rule: Rule;
  /** Where the files went, as a sentence. */
  readonly detail: string;
  readonly move: Move;
}

/** Whether the rule objects, and the project's own people can edit it. */
function isOwnBan({ layer, action }: Rule): boolean {
  return action !== "allow" && ![isLocalLayer, isPackLayer, isPresetLayer].some((is) => is(layer));
}

/** Makes a test of whether a glob matches any file. A plain path or name is looked up without a scan. */
function presenceIn(files: ProjectFiles): (glob: Glob) => boolean {
  const paths = once(() => withFolders(files.list()));
  const names = once(() => new Set(Array.from(paths(), baseName)));
  const lookUp = ({ segments }: GlobPath): boolean | undefined => {
    const own = segments.at(-1) === "**" ? segments.slice(0, -1) : segments;
    if (own.every(isLiteral)) return own.length === 0 || paths().has(own.join("/"));
    return own.length === 2 && own[0] === "**" && isLiteral(own[1] ?? "") ? names().has(own[1] ?? "") : undefined;
  };
  return (glob) => {
    const answers = glob.paths.map(lookUp);
    return answers.includes(true) || (answers.includes(undefined) && files.list().some(pathMatcher([glob])));
  };
}

/** Converts a glob to git's pathspec notation, in which brackets and backslashes are special. */
function gitGlobsOf({ segments, mayBeFolder }: GlobPath): string[] {
  const text = segments.join("/").replace(/[[\]\\]/g, "\\$&");
  return mayBeFolder ? [text, `${text}/**`] : [text];
}

/** Describes a move without the suffix that both paths share: "`src/gen` has moved to `src/out`". */
function detailOf({ from, to }: Move): string {
  const [before, after] = [from.split("/"), to.split("/")];
  while (before.length > 1 && after.length > 1 && before.at(-1) === after.at(-1))
    [before, after].forEach((each) => each.pop());
  return `What it covered in ${quoted(before.join("/"))} has moved to ${quoted(after.join("/"))}.`;
}

/** Finds the stale rules. Git's history is searched only for the globs that match no file. */
export function movedTargets(rules: readonly Rule[], files: ProjectFiles): MovedTarget[] {
  const repository = files.repository?.();
  if (!repository?.tracks(POLICY_DOCUMENT)) return [];
  const isPresent = presenceIn(files);
  const unmatched = rules.filter(isOwnBan).flatMap((rule) => {
    const { globs: own = [], except = [] } = definitionOf(rule).files?.(rule) ?? {};
    const absent = own.filter((glob) => glob.base === "project" && !isPresent(glob));
    return absent.length > 0 ? { rule, own, except, absent } : [];
  });
  const globs = unique(unmatched.flatMap(({ absent }) => absent.flatMap(({ paths }) => paths.flatMap(gitGlobsOf))));
  const moves = globs.length > 0 ? repository.movesOf(globs, POLICY_DOCUMENT) : [];

  const specsAt = memoised((commit: string) => {
    const stored = readDocument(sourceFile(POLICY_DOCUMENT, repository.textAt(commit, POLICY_DOCUMENT) ?? "")).value;
    return new Set(lowerPolicy(stored).value.policy.rules.map((rule) => JSON.stringify(specOf(rule))));
  });
  return unmatched.flatMap(({ rule, own, except, absent }) => {
    const covers = (globs: readonly Glob[], path: string): boolean =>
      matchesProjectPath(globs, path) && !matchesProjectPath(except, path);
    // A rule that was edited after the move counts as reviewed.
    const move = moves.find(
      ({ from, to, before }) =>
        covers(absent, from) && !covers(own, to) && specsAt(before).has(JSON.stringify(specOf(rule))),
    );
    return move ? { rule, move, detail: detailOf(move) } : [];
  });
}

export function reportMovedTarget({ rule: { id, source, span }, detail }: MovedTarget): Diagnostic {
  const file = source.origin === "declared" && source.file ? source.file : POLICY_DOCUMENT;
  return targetMoved({ id, detail, file }, span);
}
