// Marks a candidate as doubtful if it would stop a command that its own file recommends.
import { recommendationsStopped } from "./analysis/candidates.ts";
import { groupBy } from "./base/collections.ts";
import { clipped, quoted } from "./base/text.ts";
import type { Prose } from "./instructions/adoption/review.ts";
import type { RecommendedCommand } from "./ir/instructions.ts";
import type { Rule } from "./ir/rule.ts";

const MAX_SHOWN_LENGTH = 80;

export function doubtContradictions(prose: Prose): Prose {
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
    const reason = `it would stop ${quoted(clipped(script, MAX_SHOWN_LENGTH))}, which the same file says to run`;
    return { ...candidate, doubt: { reason, words: [] } };
  });
  return { ...prose, found };
}
