import { bansIn } from "../meaning/inheritance.ts";
import { namesOf } from "../meaning/names.ts";
import { forbids, type Directive } from "../meaning/directive.ts";
import { type DirectiveGroup, understand } from "../meaning/parsed-statement.ts";
import { some, wordsOf } from "../meaning/words.ts";
import { actBans } from "./act-bans.ts";
import { checks } from "./checks.ts";
import { commandBans } from "./command-bans.ts";
import { glossOf } from "./commands-named.ts";
import { type Extraction, hasRule, type SentenceContext } from "./extraction.ts";
import { habits } from "./implied-bans.ts";
import { pathBans } from "./path-bans.ts";
import { skips } from "./skips.ts";

/** An order, with its rules or with what keeps it from giving one. */
export interface ReadOrder {
  readonly order: Directive;
  readonly findings: readonly Extraction[];
}

/** Under "Never", the item "Mock `git`" opens with a verb that we do not know, and that has been taken for a noun. */
function opensWithUnknownVerb({ verbs, objects, favoured }: Directive): boolean {
  const words = wordsOf(objects);
  return (
    verbs.length === 0 && !favoured && !some(words.slice(-1), "edit") && some(words.slice(0, 1), "unknown", "verify")
  );
}

/** "pure logic, no `node`" describes, and "`web/`: no new dependencies" is for a folder, which no command shows. */
function isOfOnePart(ban: Directive, { statement }: SentenceContext): boolean {
  const [first] = understand(statement).orders;
  const hasPathLabel = first?.modality === "mention" && namesOf(first.objects).some((name) => name.endsWith("/"));
  return hasPathLabel || (ban.modality === "never" && ban.verbs.length === 0 && !ban.favoured && !!ban.follows);
}

function findingsOfBan(ban: Directive, site: SentenceContext): Extraction[] {
  if (opensWithUnknownVerb(ban) && !glossOf(ban)) return [];
  const onPaths = pathBans(ban, site);
  if (isOfOnePart(ban, site)) return onPaths;
  const named = [...onPaths, ...commandBans(ban, site)];
  return hasRule(named) ? named : [...named, ...actBans(ban, site)];
}

function readSegment(segment: DirectiveGroup, site: SentenceContext): ReadOrder[] {
  const owedBy = (order: Directive): Extraction[] => [...checks(order, segment, site), ...skips(order, segment, site)];
  // "Never commit without running `x`" asks for a check, and bans no commit.
  const bans = bansIn(segment).map((order) => {
    const owed = owedBy(order);
    return { order, findings: hasRule(owed) ? owed : [...findingsOfBan(order, site), ...owed] };
  });
  if (bans.some(({ order }) => order.context)) return bans;
  const hasBan = bans.some(({ findings }) => findings.length > 0);
  const asked = segment.orders
    .filter((order) => !forbids(order))
    .map((order) => {
      const owed = owedBy(order);
      const usual = hasBan ? [] : habits(order, site);
      return { order, findings: hasRule(usual) && !owed.some((each) => each.draft && !each.doubt) ? usual : owed };
    });
  return [...bans, ...asked];
}

/** Each order of one statement, with what it gives. */
export function readOrders(site: SentenceContext): ReadOrder[] {
  return understand(site.statement).segments.flatMap((segment) => readSegment(segment, site));
}
