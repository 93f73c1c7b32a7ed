// The engine's table of rule kinds. Everything that a request does is put to every kind, as a `Subject`.
import type { CapabilityUse, CommandEffect } from "../ir/effect.ts";
import type { Invocation } from "../ir/invocation.ts";
import type { Access, Rule, RuleKind, RuleOf } from "../ir/rule.ts";
import type { ChangeKind, Revision, WrittenMessage } from "../ir/written.ts";
import { capabilityMatcher } from "../kinds/capability/match.ts";
import { coChangeMatcher } from "../kinds/co-change/match.ts";
import { commandMatcher } from "../kinds/command/match.ts";
import { contentMatcher } from "../kinds/content/match.ts";
import { diffClassMatcher } from "../kinds/diff-class/match.ts";
import { messageMatcher } from "../kinds/message/match.ts";
import { protectedPathMatcher } from "../kinds/protected-path/match.ts";
import { checkMatcher } from "../kinds/required-check/match.ts";
import type { ResolvedPath } from "../patterns/glob.ts";
import type { EvalContext } from "./context.ts";
import type { WorkingDiff } from "./diffs.ts";
import type { KeyChoice } from "./index-keys.ts";
import type { Match } from "./verdict.ts";

interface SubjectBase {
  /** For a message: "writing `a.ts`". */
  readonly description: string;
}

interface CapabilitySubject extends SubjectBase {
  /** The file, or else the working folder. It decides which folder layers apply. */
  readonly location: ResolvedPath;
  /** The capabilities that it carries. A rule's exception for one of them spares the whole subject. */
  readonly uses: readonly CapabilityUse[];
  /** What conditions see as `input`. */
  readonly input: CapabilityUse["input"];
}

export interface CommandSubject extends CapabilitySubject {
  readonly kind: "command";
  readonly command: CommandEffect;
  /** The command in the form that patterns are matched against. */
  readonly view: Invocation;
}

interface FileSubject extends CapabilitySubject {
  readonly kind: "file";
  readonly access: Access;
  /** What a write does to the file. It may run git. */
  readonly change: () => ChangeKind | undefined;
}

interface TextSubject {
  readonly kind: "text";
  readonly location: ResolvedPath;
  /** If known without reading the file, a text that holds all the added lines. */
  readonly written?: string;
  readonly revision: () => Revision;
}

export interface MessageSubject extends SubjectBase, WrittenMessage {
  readonly kind: "message";
  readonly command?: CommandEffect;
  readonly isMerge: () => boolean;
}

interface DiffSubject extends SubjectBase, Pick<WorkingDiff, "moment" | "git"> {
  readonly kind: "diff";
  readonly changed: readonly ResolvedPath[];
}

export type Subject =
  | CommandSubject
  | FileSubject
  | (CapabilitySubject & { readonly kind: "call" })
  | TextSubject
  | MessageSubject
  | DiffSubject;

/** What a rule kind's `match.ts` exports. */
export interface KindMatcher<R> {
  /** The keys to index a rule under. `match` finds its rules by asking the index for keys. */
  indexKeys(rule: R): KeyChoice[];
  /** The rules of this kind that match the subject, before priorities are applied. */
  match(context: EvalContext, subject: Subject): Match[];
}

const MATCHERS: { readonly [Kind in RuleKind]: KindMatcher<RuleOf<Kind>> } = {
  command: commandMatcher,
  protected_path: protectedPathMatcher,
  required_check: checkMatcher,
  diff_class: diffClassMatcher,
  capability: capabilityMatcher,
  content: contentMatcher,
  message: messageMatcher,
  co_change: coChangeMatcher,
};

const ALL_MATCHERS = Object.values(MATCHERS);

export function matcherOf({ kind }: Rule): KindMatcher<Rule> {
  return MATCHERS[kind];
}

export function matchRules(context: EvalContext, subject: Subject): Match[] {
  return ALL_MATCHERS.flatMap((matcher) => matcher.match(context, subject));
}
