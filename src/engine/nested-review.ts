// Translates the review of a change between a project and one that is nested in its `folder`.
import { joinPath, pathWithin } from "../base/paths.ts";
import { quoted } from "../base/text.ts";
import type { RuleMatch } from "../ir/decision.ts";
import type { GitChanges } from "../ir/written.ts";
import type { ChangeReview, Reviewed } from "./change-review.ts";

function pathsWithin(folder: string, paths: readonly string[]): string[] {
  return paths.flatMap((path) => pathWithin(folder, path) || []);
}

/** It leaves out the commits and the branch's name, which only the outer project judges. */
function changesWithin(folder: string, git: GitChanges): GitChanges {
  const outer = (path: string): string => joinPath(folder, path);
  return {
    moment: git.moment,
    paths: pathsWithin(folder, git.paths),
    changeOf: (path) => git.changeOf(outer(path)),
    revisionsOf: (paths) =>
      new Map(
        Array.from(git.revisionsOf(paths.map(outer)), ([path, each]) => [pathWithin(folder, path) ?? path, each]),
      ),
    changedOnBranch: () => pathsWithin(folder, git.changedOnBranch()),
  };
}

/** The part of a change that lies in the nested project, with its paths relative to that project. */
export function reviewWithin<Review extends Pick<ChangeReview, "request" | "git">>(
  folder: string,
  review: Review,
): Review {
  const { request, git } = review;
  return {
    ...review,
    request: { changed: pathsWithin(folder, request.changed ?? []), ran: request.ran, context: request.context },
    git: git && changesWithin(folder, git),
  };
}

/** The nested project's answer, with its paths relative to the outer project. */
export function seenFromRoot(folder: string, { decision, findings }: Reviewed): Reviewed {
  const explained = (explanation: string): string => `In ${quoted(folder)}: ${explanation}`;
  const moved = (match: RuleMatch): RuleMatch => ({
    ...match,
    ...(match.at && { at: { ...match.at, file: joinPath(folder, match.at.file) } }),
    source: /^[^/~].*:\d+$/.test(match.source) ? joinPath(folder, match.source) : match.source,
  });
  return {
    decision: { ...decision, explanation: explained(decision.explanation), matches: decision.matches.map(moved) },
    findings: () =>
      findings().map((each) => ({
        ...each,
        path: each.path && joinPath(folder, each.path),
        explanation: explained(each.explanation),
      })),
  };
}
