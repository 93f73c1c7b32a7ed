// Most statements only describe the project. Their tags show that they can give no rule, so they are never parsed.
// Each test here is a necessary condition of some readers in this folder, and a property holds it to that.
import { OPPOSITES } from "../../../grammar/sentence/lexicon/constructs.ts";
import { AREAS } from "../../../grammar/sentence/lexicon/files.ts";
import { COMPETITORS } from "../../../grammar/sentence/lexicon/programs.ts";
import { isFlag, isPath, mayBeCommand } from "../../../grammar/sentence/shapes.ts";
import type { Tag } from "../../../grammar/sentence/tokens.ts";
import { introducesListBan } from "../meaning/inheritance.ts";
import { hasSense, mayForbid, tagged } from "../meaning/tags.ts";
import { CHANGING, SUBMITTING } from "../meaning/triggers.ts";
import { oncePerStatement, type Statement } from "../outline/statement.ts";
import { looksLikeCheck } from "./check-commands.ts";
import { IN_SYNC } from "./co-changes.ts";
import { isKnownCommand } from "./command-text.ts";
import type { SentenceContext } from "./extraction.ts";
import { messageFormats } from "./message/formats.ts";
import { frozenMigrations } from "./path-bans.ts";

const TIMES = ["before", "after", "when", "if", "until", "atTheEnd", "inOrder"] as const;
const UPDATES = ["edit", "add", "create", "supply", "upgrade", "write", "generate", "commit"] as const;

/** Whether a statement says that something is due, or when: "must", "before", "changes to", "each PR". */
const givesTime = oncePerStatement(
  (statement: Statement): boolean =>
    hasSense(statement, TIMES) ||
    hasSense(statement, ["must", "checklist", "edit", "commit", "pullRequest"]) ||
    (hasSense(statement, ["for"]) && (hasSense(statement, CHANGING) || hasSense(statement, SUBMITTING))) ||
    AREAS.has(tagged(statement).tags[0]?.text.toLowerCase() ?? ""),
);

function mayBeTimed(statement: Statement): boolean {
  return givesTime(statement) || statement.leads.some(givesTime) || statement.earlier.slice(0, 1).some(givesTime);
}

/** "Run it", "Run before every commit". "Run the linters before committing" gives no rule, but a suggested wording. */
const REFERS_TO_COMMAND = /\b(?:it|this|before|prior to|ahead of)\b/i;

/** A required check, a skipped one, or the ban that a choice of tool implies. */
function mayGiveCommandRule(context: SentenceContext): boolean {
  const { statement } = context;
  const { names } = tagged(statement);
  const saysRun = statement.layout === "line" || hasSense(statement, ["run", "pass"]);
  const isMeant = (name: string): boolean =>
    isKnownCommand(name, context, true) || isFlag(name) || ((saysRun || name.includes(" ")) && mayBeCommand(name));
  const meant = names.filter(isMeant);
  if (meant.length === 0) return hasSense(statement, ["run", "use"]) && REFERS_TO_COMMAND.test(statement.text);
  return (
    mayBeTimed(statement) ||
    hasSense(statement, ["wrap", "skip", "needless", "only"]) ||
    (hasSense(statement, ["run"]) &&
      (meant.length > 1 || meant.some((name) => looksLikeCheck(name) || /&&|;/.test(name)))) ||
    (hasSense(statement, ["use", "sign"]) && /\b(?:all|every)/i.test(statement.text)) ||
    (meant.some((name) => COMPETITORS.has(name)) && (hasSense(statement, ["use"]) || /manager/i.test(statement.text)))
  );
}

/** "Update `a`", "`a` must change", "This needs an entry", "Each PR adds one"; not "`a` was updated". */
function saysUpdate(statement: Statement): boolean {
  if (hasSense(statement, ["must", "obtain"])) return true;
  if (!hasSense(statement, UPDATES)) return false;
  const isImperative = ({ class: wordClass, form }: Tag): boolean => wordClass === "Verb" && form === "plain";
  return hasSense(statement, ["pullRequest"]) || tagged(statement).tags.some(isImperative);
}

function mayRequireUpdate(statement: Statement): boolean {
  const { text, leads } = statement;
  const isAsked = saysUpdate(statement) || (leads[0]?.text.endsWith(":") === true && saysUpdate(leads[0]));
  const namesFile = (): boolean => tagged(statement).names.some(isPath) || /change(?:log|set)|migration/i.test(text);
  return (isAsked && mayBeTimed(statement) && namesFile()) || IN_SYNC.test(text);
}

/** A style that has an opposite, a trailer of a commit or a deprecation, anywhere in a text. */
const STYLE_OR_TRAILER = new RegExp(
  [...OPPOSITES.map(({ style }) => style.source.slice(1, -1)), "-by\\b|-assisted:|co-?author| deprecated\\b"].join("|"),
  "i",
);

/** "Use named exports", "Remove `console.log` calls before committing", "Omit the attribution" */
function mayConcernText(statement: Statement): boolean {
  return (
    STYLE_OR_TRAILER.test(tagged(statement).wording) ||
    (hasSense(statement, ["remove"]) && hasSense(statement, ["before"])) ||
    hasSense(statement, ["skip"])
  );
}

export function mayGiveRule(context: SentenceContext): boolean {
  const { statement } = context;
  return (
    mayForbid(statement) ||
    statement.leads.some(introducesListBan) ||
    mayGiveCommandRule(context) ||
    mayRequireUpdate(statement) ||
    mayConcernText(statement) ||
    messageFormats(context).length + frozenMigrations(context).length > 0
  );
}
