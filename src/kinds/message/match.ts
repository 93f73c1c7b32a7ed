import { quoted } from "../../base/text.ts";
import { governs, holds } from "../../engine/context.ts";
import { messageKey, rulesOf } from "../../engine/index-keys.ts";
import type { KindMatcher, MessageSubject } from "../../engine/matchers.ts";
import { isLocalLayer } from "../../ir/layer.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { alternatives, describeTexts } from "../../ir/kind.ts";
import type { TextPattern } from "../../ir/patterns.ts";
import type { MessageKind } from "../../ir/written.ts";
import { matchesRegex } from "../../patterns/regex.lazy.ts";
import { findsWord, mayMatch } from "../../patterns/words.ts";
import { describeConventional, type MessageRule } from "./rule.ts";

/** The subjects that git and GitHub write, which need follow no format. Both JavaScript and RE2 read this expression. */
export const GENERATED_SUBJECT =
  '^(?:Merge (?:branch|branches|tag|commit|pull request|remote-tracking branch) |Revert "|Reapply "|(?:fixup|squash|amend)! )';

/** Matches the subject of a Conventional Commit. Both JavaScript and RE2 read this expression. */
export function conventionalRegex(types: readonly string[]): string {
  return String.raw`^(?:${types.join("|") || "[A-Za-z]+"})(?:\([^()]+\))?!?: \S`;
}

export function mayBeGenerated(of: MessageKind): boolean {
  return of === "commit" || of === "pr_title";
}

function forbiddenIn({ forbids }: MessageRule, text: string): TextPattern | undefined {
  const lowerCased = text.toLowerCase();
  return forbids.find(
    (pattern) =>
      mayMatch(pattern, lowerCased) &&
      (pattern.kind === "text"
        ? findsWord(pattern.text.toLowerCase(), lowerCased)
        : text.split("\n").some((line) => line !== UNKNOWN && matchesRegex(pattern.text, line))),
  );
}

/** A partly known subject is judged by its first word, if that is known and starts no subject that git writes. */
function isUnconventional(subject: string, types: readonly string[]): boolean {
  const [firstWord = ""] = subject.split(" ", 1);
  const isUndecided =
    firstWord.includes(UNKNOWN) || firstWord.includes("(") || ["Merge", "Revert", "Reapply"].includes(firstWord);
  if (subject.includes(UNKNOWN) && isUndecided) return false;
  return !new RegExp(conventionalRegex(types)).test(subject);
}

/** What is wrong with a message, if anything. A part that is known only when the command runs is never wrong. */
function breachOf(
  rule: MessageRule,
  { of, text: given, isMerge }: MessageSubject,
): { pattern: string; problem: string } | undefined {
  const text = given.replaceAll("\r\n", "\n").trim();
  const forbidden = forbiddenIn(rule, text);
  if (forbidden) return { pattern: forbidden.text, problem: `has ${describeTexts([forbidden], quoted)}` };

  const { requires, conventional } = rule;
  const [subject = ""] = text.split("\n", 1);
  if ((mayBeGenerated(of) && new RegExp(GENERATED_SUBJECT).test(subject)) || isMerge()) return undefined;
  if (conventional && isUnconventional(subject, conventional)) {
    return { pattern: "conventional", problem: describeConventional(conventional, quoted) };
  }
  if (subject.includes(UNKNOWN)) return undefined;
  const isMet = ({ text: regex }: TextPattern): boolean =>
    matchesRegex(regex, subject) ||
    matchesRegex(regex, text) ||
    (text.includes(UNKNOWN) && !/^(?:\(\?i\))?(?:\^|\\A)/.test(regex));
  return requires[0] && !requires.some(isMet)
    ? { pattern: requires[0].text, problem: `does not match ${alternatives(requires, quoted)}` }
    : undefined;
}

export const messageMatcher: KindMatcher<MessageRule> = {
  indexKeys: ({ textOf }) => textOf.map((of) => [messageKey(of)]),
  match(context, subject) {
    if (subject.kind !== "message") return [];
    const { of, text, command, description } = subject;
    // A project's conventions are not for the throwaway repositories in which an agent tries things out.
    const isTemporary = command?.capabilities.some(({ input }) => input.temporary === true);
    return rulesOf(context.ruleIndex, "message", [messageKey(of)]).flatMap((rule) => {
      const applies =
        rule.textOf.includes(of) &&
        governs(rule, context.resolvedPath(command?.cwd ?? context.cwd)) &&
        (!isTemporary || isLocalLayer(rule.layer));
      const breach = applies && breachOf(rule, subject);
      const truth = breach ? holds(rule.condition, context, { message: text }, command) : false;
      if (!breach || truth === false) return [];
      // `git branch -f main X` moves a branch that has its name already.
      if (of === "branch" && command && context.system.gitStatus(command.cwd).hasBranch(text)) return [];
      return {
        rule,
        certain: truth === true,
        pattern: breach.pattern,
        subject: `${description}, which ${breach.problem}`,
      };
    });
  },
};
