// Finds which messages a statement is about: commits, pull requests or branch names.
import { MESSAGE_KINDS, type MessageKind } from "../../../ir/written.ts";
import { oncePerStatement, type Statement } from "../../outline/statement.ts";

const PULL_REQUEST = /\b(?:PRs?|MRs?|(?:pull|merge)[ -]requests?)\b/i;

/** Code, and uses of "commit" that name a format or a tool instead of a message. */
const NOT_A_TOPIC = /`[^`]*`|conventional[ -]?commits?(?![- ](?:style )?messages)|pre-commit/gi;

/** `isUnderPullRequests` makes a plain "title" that of a pull request. */
function kindsNamed(text: string, isUnderPullRequests: boolean): MessageKind[] {
  const words = text.replace(NOT_A_TOPIC, "");
  const isPullRequest = PULL_REQUEST.test(words) || (isUnderPullRequests && !/commit titles?/i.test(words));
  const isNamed: Record<MessageKind, boolean> = {
    commit: /\bcommit(?:s|ting)?\b|^git\b(?! branch)/i.test(words),
    pr_title: isPullRequest && (/\btitles?\b/i.test(words) || text.includes("--title`")),
    pr_body:
      /\b(?:PR|request)s? (?:descriptions?|bod(?:y|ies))/i.test(words) || (isPullRequest && /test plan/i.test(words)),
    branch:
      /\bbranch(?:es)?(?: nam| as | like | prefix| format| (?:must|should) (?:start|begin|be prefixed)|:|$)|\bname (?:\w+ )?branches/i.test(
        words,
      ),
  };
  return MESSAGE_KINDS.filter((kind) => isNamed[kind]);
}

export interface MessageTopic {
  readonly kinds: readonly MessageKind[];
  /** The earlier sentence or heading that names the messages, if the statement does not. */
  readonly dependsOn?: Statement;
}

/** The statement, and those around it that may name its topic, nearest first. */
const sourcesOf = (statement: Statement): Statement[] => [
  statement,
  ...statement.earlier.slice(0, 1),
  ...statement.leads.slice(0, 3),
];

const mayNameMessages = oncePerStatement(({ text }: Statement) =>
  /commit|branch|^\W*git\b|\b[PM]Rs?\b|request/i.test(text),
);

/** A quick test: a statement for which it is false has no topic. */
export function mayHaveTopic(statement: Statement): boolean {
  return sourcesOf(statement).some(mayNameMessages);
}

export function topicOf(statement: Statement): MessageTopic {
  if (!mayHaveTopic(statement)) return { kinds: [] };
  const isUnderPullRequests = statement.leads
    .slice(0, 2)
    .some(({ text }) => PULL_REQUEST.test(text) && !/commit/i.test(text));
  for (const each of sourcesOf(statement)) {
    const kinds = kindsNamed(each.text, isUnderPullRequests);
    if (kinds.length > 0) return { kinds, dependsOn: each === statement ? undefined : each };
  }
  return { kinds: [] };
}
