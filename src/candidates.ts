// The phase between the front end and the review: each candidate is tried on the commands that its file recommends.
import { recommendationsStopped } from "./analysis/candidates.ts";
import { groupBy } from "./base/collections.ts";
import { clipped, quoted } from "./base/text.ts";
import type { Prose } from "./frontend/adoption/review.ts";
import type { RecommendedCommand } from "./ir/instructions.ts";
import type { Rule } from "./ir/rule.ts";

const LONGEST_SHOWN = 80;

export function withContradictionsDoubted(prose: Prose): Prose {
  const undoubted = groupBy(
    prose.found.filter(({ doubt }) => !doubt).map(({ rule }) => rule),
    ({ source }) => source.file,
  );
  const stopped = new Map<Rule, RecommendedCommand>(
    prose.files.flatMap(({ path, recommended }) => [...recommendationsStopped(undoubted.get(path) ?? [], recommended)]),
  );
  const found = prose.found.map((candidate) => {
    const script = stopped.get(candidate.rule)?.script;
    if (script === undefined) return candidate;
    const reason = `it would stop ${quoted(clipped(script, LONGEST_SHOWN))}, which the same file says to run`;
    return { ...candidate, doubt: { reason, words: [] } };
  });
  return { ...prose, found };
}
