import type { Word } from "../../../grammar/sentence/syntax.ts";
import { type Directive, forbids } from "../meaning/directive.ts";
import { bansIn } from "../meaning/inheritance.ts";
import { namesOf } from "../meaning/names.ts";
import { type DirectiveGroup, parseStatement } from "../meaning/parsed-statement.ts";
import { linked, mayNameCommand, some, wordsOf, wordsUnder } from "../meaning/words.ts";
import { actionBans } from "./action-bans.ts";
import { checks, skips } from "./checks.ts";
import { coChanges } from "./co-changes.ts";
import { commandBans } from "./command-bans.ts";
import { commandsInBrackets } from "./commands-named.ts";
import { contentBans } from "./content/content-bans.ts";
import { impliedTextBans } from "./content/implied-text-bans.ts";
import { type Extraction, hasRule, type SentenceContext } from "./extraction.ts";
import { impliedBans } from "./implied-bans.ts";
import { messageFormats } from "./message/formats.ts";
import { messageBans } from "./message/message-bans.ts";
import { requiredTrailers } from "./message/trailers.ts";
import { frozenMigrations, pathBans } from "./path-bans.ts";

/** A directive, with its rules or the reason why it gives none. */
export interface DirectiveResult {
  readonly directive: Directive;
  readonly extractions: readonly Extraction[];
}

/** Whether an item starts with an unknown verb that was tagged as a noun: "Mock `git`" under "Never". */
function opensWithUnknownVerb({ verbs, objects, preferred }: Directive): boolean {
  const words = wordsOf(objects);
  if (words.length === 2 && words[1]?.text === "files") return false;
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
  // "Bots are not allowed to push" is said of others.
  const subject = wordsOf(ban.subject);
  if (ban.verbs[0]?.form === "plain" && some(subject, "unknown") && !some(subject, "reader")) return [];
  const onPaths = pathBans(ban, context);
  if (isOfOnePart(ban, context)) return onPaths;
  const named = [...onPaths, ...commandBans(ban, context)];
  return hasRule(named) ? named : [...named, ...actionBans(ban, context)];
}

/** Whether a ban says that it holds in code. Beside issues and pull requests, "comments" may be theirs. */
function namesCode({ modifiers }: Directive): boolean {
  const places = wordsUnder(linked(modifiers, "in"));
  const isCode = ({ text }: Word): boolean => text === "code" || text === "source";
  return places.some(isCode) || (some(places, "comment") && !some(places, "issue", "pullRequest"));
}

/** The bans on what is written: in a message if the sentence names one, and in code if it names code or neither. */
function textBans(ban: Directive, group: DirectiveGroup, context: SentenceContext): Extraction[] {
  const inMessages = messageBans(ban, context);
  return inMessages.length > 0 && !namesCode(ban) ? inMessages : [...inMessages, ...contentBans(ban, group, context)];
}

/** Whether a directive names a command, or may refer to one: "run it", "sign every commit". Most do neither. */
function mayConcernCommand(directive: Directive): boolean {
  return directive.modality === "must" || some(directive.verbs, "run", "use", "sign") || mayNameCommand(directive);
}

function extractFromGroup(group: DirectiveGroup, context: SentenceContext): DirectiveResult[] {
  const requiredBy = (directive: Directive): Extraction[] =>
    mayConcernCommand(directive) ? [...checks(directive, group, context), ...skips(directive, group, context)] : [];
  // "Never commit without running `x`" asks for a check, and bans no commit.
  const bans = bansIn(group).map((directive) => {
    const required = requiredBy(directive);
    if (hasRule(required)) return { directive, extractions: required };
    return {
      directive,
      extractions: [...extractBan(directive, context), ...textBans(directive, group, context), ...required],
    };
  });
  if (bans.some(({ directive }) => directive.dependsOn)) return bans;
  const hasBan = bans.some(({ extractions }) => extractions.length > 0);
  const asked = group.directives
    .filter((directive) => !forbids(directive))
    .map((directive) => {
      const required = requiredBy(directive);
      const usual = hasBan || !mayConcernCommand(directive) ? [] : impliedBans(directive, context);
      const onCommands = hasRule(usual) && !required.some((each) => each.draft && !each.doubt) ? usual : required;
      const onCode = impliedTextBans(directive, context).flatMap((ban) => textBans(ban, group, context));
      const demanded = [...coChanges(directive, group, context), ...requiredTrailers(directive, context)];
      return { directive, extractions: [...onCommands, ...onCode, ...demanded] };
    });
  return [...bans, ...asked];
}

/** Extracts the rules of each directive of one statement. */
export function extractRules(context: SentenceContext): DirectiveResult[] {
  const results = parseStatement(context.statement).groups.flatMap((group) => extractFromGroup(group, context));
  // These belong to the statement as a whole.
  const ofStatement = [...messageFormats(context), ...frozenMigrations(context)];
  if (ofStatement.length === 0) return results;
  const hasOnlyBans = results.every(({ directive }) => forbids(directive));
  return results.map((each) =>
    forbids(each.directive) && !hasOnlyBans ? each : { ...each, extractions: [...each.extractions, ...ofStatement] },
  );
}
