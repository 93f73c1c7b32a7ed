import { type Directive, forbids } from "../meaning/directive.ts";
import { bansIn } from "../meaning/inheritance.ts";
import { namesOf } from "../meaning/names.ts";
import { type DirectiveGroup, parseStatement } from "../meaning/parsed-statement.ts";
import { some, wordsOf } from "../meaning/words.ts";
import { actionBans } from "./action-bans.ts";
import { checks, skips } from "./checks.ts";
import { commandBans } from "./command-bans.ts";
import { commandsInBrackets } from "./commands-named.ts";
import { type Extraction, hasRule, type SentenceContext } from "./extraction.ts";
import { impliedBans } from "./implied-bans.ts";
import { pathBans } from "./path-bans.ts";

/** A directive, with its rules or the reason why it gives none. */
export interface DirectiveResult {
  readonly directive: Directive;
  readonly extractions: readonly Extraction[];
}

/** Whether an item starts with an unknown verb that was tagged as a noun: "Mock `git`" under "Never". */
function opensWithUnknownVerb({ verbs, objects, preferred }: Directive): boolean {
  const words = wordsOf(objects);
  return (
    verbs.length === 0 && !preferred && !some(words.slice(-1), "edit") && some(words.slice(0, 1), "unknown", "verify")
  );
}

/** Whether a ban describes one part of the project: "pure logic, no `node`", "`web/`: no new dependencies". */
function isOfOnePart(ban: Directive, { statement }: SentenceContext): boolean {
  const [first] = parseStatement(statement).directives;
  const hasPathLabel = first?.modality === "mention" && namesOf(first.objects).some((name) => name.endsWith("/"));
  return hasPathLabel || (ban.modality === "never" && ban.verbs.length === 0 && !ban.preferred && !!ban.follows);
}

function extractBan(ban: Directive, context: SentenceContext): Extraction[] {
  if (opensWithUnknownVerb(ban) && !commandsInBrackets(ban)) return [];
  const onPaths = pathBans(ban, context);
  if (isOfOnePart(ban, context)) return onPaths;
  const named = [...onPaths, ...commandBans(ban, context)];
  return hasRule(named) ? named : [...named, ...actionBans(ban, context)];
}

function extractFromGroup(group: DirectiveGroup, context: SentenceContext): DirectiveResult[] {
  const requiredBy = (directive: Directive): Extraction[] => [
    ...checks(directive, group, context),
    ...skips(directive, group, context),
  ];
  // "Never commit without running `x`" asks for a check, and bans no commit.
  const bans = bansIn(group).map((directive) => {
    const required = requiredBy(directive);
    return { directive, extractions: hasRule(required) ? required : [...extractBan(directive, context), ...required] };
  });
  if (bans.some(({ directive }) => directive.dependsOn)) return bans;
  const hasBan = bans.some(({ extractions }) => extractions.length > 0);
  const asked = group.directives
    .filter((directive) => !forbids(directive))
    .map((directive) => {
      const required = requiredBy(directive);
      const usual = hasBan ? [] : impliedBans(directive, context);
      return {
        directive,
        extractions: hasRule(usual) && !required.some((each) => each.draft && !each.doubt) ? usual : required,
      };
    });
  return [...bans, ...asked];
}

/** Extracts the rules of each directive of one statement. */
export function extractRules(context: SentenceContext): DirectiveResult[] {
  return parseStatement(context.statement).groups.flatMap((group) => extractFromGroup(group, context));
}
