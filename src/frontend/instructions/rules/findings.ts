import { bansIn } from "../meaning/government.ts";
import type { Order } from "../meaning/order.ts";
import { namesOf } from "../meaning/names.ts";
import { some, wordsOf } from "../meaning/words.ts";
import { type Segment, understand } from "../meaning/utterance.ts";
import { actBans } from "./act-bans.ts";
import { checks } from "./checks.ts";
import { commandBans } from "./command-bans.ts";
import { glossOf } from "./commands-named.ts";
import type { Finding, Site } from "./finding.ts";
import { habits } from "./habits.ts";
import { pathBans } from "./path-bans.ts";
import { skips } from "./skips.ts";

const hasRule = (findings: readonly Finding[]): boolean => findings.some(({ draft }) => draft);

/** In "Never mock `git`" the verb is a word that we do not know, and it has been taken for a noun. */
function hasKnownVerb({ verbs, objects, favoured }: Order): boolean {
  const words = wordsOf(objects);
  const isEdit = some(words.slice(-1), "edit");
  return verbs.length > 0 || favoured !== undefined || isEdit || !some(words.slice(0, 1), "unknown", "verify");
}

/** "pure logic, no `node`" describes, and "`web/`: no new dependencies" is for a folder, which no command shows. */
function isOfOnePart(ban: Order, { statement }: Site): boolean {
  const [first] = understand(statement).orders;
  const hasPathLabel = first?.force === "mention" && namesOf(first.objects).some((name) => name.endsWith("/"));
  return hasPathLabel || (ban.force === "never" && ban.verbs.length === 0 && !ban.favoured && !!ban.follows);
}

function findingsOfBan(ban: Order, site: Site): Finding[] {
  const onPaths = pathBans(ban, site);
  if (isOfOnePart(ban, site)) return onPaths;
  const named = [...onPaths, ...commandBans(ban, site)];
  return hasRule(named) ? named : [...named, ...actBans(ban, site)];
}

function findingsInSegment(segment: Segment, site: Site): Finding[] {
  const bans = bansIn(segment);
  const banned = bans.filter((ban) => hasKnownVerb(ban) || glossOf(ban)).flatMap((ban) => findingsOfBan(ban, site));
  // Under "Never", the item "Commit without running `x`" asks for a check.
  if (bans.some(({ basis }) => basis)) return [...banned, ...bans.flatMap((ban) => checks(ban, segment, site))];
  const asked = segment.orders.flatMap((order) => {
    const owed = [...checks(order, segment, site), ...skips(order, segment, site)];
    return hasRule(owed) || banned.length > 0 ? owed : [...owed, ...habits(order, site)];
  });
  return [...banned, ...asked];
}

/** The rules of one statement, and what keeps it from giving more. */
export function findingsAt(site: Site): Finding[] {
  return understand(site.statement).segments.flatMap((segment) => findingsInSegment(segment, site));
}
