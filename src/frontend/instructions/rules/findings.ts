import { bansIn } from "../meaning/government.ts";
import type { Order } from "../meaning/order.ts";
import { wordsOf } from "../meaning/words.ts";
import { type Segment, understand } from "../meaning/utterance.ts";
import { actBans } from "./act-bans.ts";
import { checks } from "./checks.ts";
import { commandBans } from "./command-bans.ts";
import type { Finding, Site } from "./finding.ts";
import { habits } from "./habits.ts";
import { pathBans } from "./path-bans.ts";
import { skips } from "./skips.ts";

const hasRule = (findings: readonly Finding[]): boolean => findings.some(({ draft }) => draft);

/** In "Never mock `git`" the verb is a word that we do not know, and it has been taken for a noun. */
function hasKnownVerb({ verbs, objects, favoured }: Order): boolean {
  const [first] = wordsOf(objects);
  return verbs.length > 0 || favoured !== undefined || (first?.sense !== "unknown" && first?.sense !== "verify");
}

function findingsInSegment(segment: Segment, site: Site): Finding[] {
  const bans = bansIn(segment);
  const banned = bans.filter(hasKnownVerb).flatMap((ban) => {
    // "`gen/` (do not commit)" is about the folder, and not about committing.
    const named = [...pathBans(ban, site), ...commandBans(ban, site)];
    return named.length > 0 ? named : actBans(ban, site);
  });
  if (bans.some(({ basis }) => basis)) return banned;
  const asked = segment.orders.flatMap((order) => {
    const owed = [...checks(order, segment, site), ...skips(order, segment, site)];
    return hasRule(owed) || hasRule(banned) ? owed : [...owed, ...habits(order, site)];
  });
  return [...banned, ...asked];
}

/** The rules of one statement, and what keeps it from giving more. */
export function findingsAt(site: Site): Finding[] {
  return understand(site.statement).segments.flatMap((segment) => findingsInSegment(segment, site));
}
