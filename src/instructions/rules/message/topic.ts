// Finds which messages a statement is about: commits, pull requests or branch names.
import { MESSAGE_KINDS, type MessageKind } from "../../../ir/written.ts";
import type { Statement } from "../../outline/statement.ts";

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

export function topicOf(statement: Statement): MessageTopic {
  const { earlier, leads } = statement;
  const isUnderPullRequests = leads.slice(0, 2).some(({ text }) => PULL_REQUEST.test(text) && !/commit/i.test(text));
  for (const each of [statement, ...earlier.slice(0, 1), ...leads.slice(0, 3)]) {
    const kinds = kindsNamed(each.text, isUnderPullRequests);
    if (kinds.length > 0) return { kinds, dependsOn: each === statement ? undefined : each };
  }
  return { kinds: [] };
}
