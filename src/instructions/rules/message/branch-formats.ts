// Extracts the required format of branch names.
import { unique } from "../../../base/collections.ts";
import { tagged } from "../../meaning/tags.ts";
import type { Statement } from "../../outline/statement.ts";
import type { Extraction, SentenceContext } from "../extraction.ts";
import { OPEN_ENDED } from "./commit-types.ts";
import { doubtAboutFormat, ENDS_IN_NEGATION, PREFERENCE } from "./format-force.ts";
import { topicOf } from "./topic.ts";

const NAMES_BRANCHES =
  /\bnam(?:e|es|ing)\b|^(?:use )?(?:feature )?branch(?:es)?:|\bbranch(?:es)? (?:as|like|prefix\w*|format|(?:must|should) (?:start|begin|be prefixed))\b/i;
/** A note of the branch in use, which is no format: "Branch: `feat/login`". */
const CURRENT_BRANCH = /^branch: *`[\w./-]*\w`[^`]*$/i;
/** A template that shows by itself what it is for: "One branch per task: `feat/<topic>`". */
const BRANCH_TEMPLATE =
  /\bbranch[^`]{0,40}`(?:(?:feat|feature|fix)\/(?:[<{[*]|short-|your-)|<type>\/)|`(?:feat|feature|fix)\/[<{[*][^`]*` branch/i;

const ANY_PREFIX = "^[^/]+/.";

/** The branch that a new one starts from. */
const TRUNK = /\b(?:from|off|off of) `(?:origin\/)?(?:main|master|develop|dev)`/;

const showsTemplate = (text: string): boolean => text.includes("/") && BRANCH_TEMPLATE.test(text.replace(TRUNK, ""));

const isOnBranchNames = ({ text }: Statement): boolean =>
  /^branch(?: nam\w+| prefixes)(?: conventions?)?:?$/i.test(text);

/** Whether a line, a row or an item gives a prefix under a heading such as "Branch names". */
function isListedPrefix({ text, layout, leads }: Statement): boolean {
  const opening = layout === "line" || layout === "row" ? /^`?feat(?:ure)?\// : /^prefix\b[^`]{0,20}`feat(?:ure)?\//i;
  return opening.test(text) && leads.slice(0, 3).some(isOnBranchNames);
}

/** Reads "Branch names: `feat/…`, `fix/…`". Unless the list of prefixes is closed, any prefix will do. */
export function branchFormats({ statement }: SentenceContext): Extraction[] {
  const { layout } = statement;
  const text = layout === "item" || layout === "prose" ? tagged(statement).wording : statement.text;
  if (isListedPrefix(statement)) {
    const draft = { text_of: ["branch"], require_regex: ANY_PREFIX, action: "block" } as const;
    return [{ draft, dependsOn: statement.leads.find(isOnBranchNames), doubt: doubtAboutFormat(statement) }];
  }
  if (layout === "line" || CURRENT_BRANCH.test(text)) return [];
  if (!NAMES_BRANCHES.test(text) && !showsTemplate(text)) return [];
  const templates =
    text.replace(TRUNK, "").match(/`[^`]+`/g) ?? text.match(/\b(?:feat|feature|fix|bugfix|hotfix)\/[^\s,.]*/g) ?? [];
  const prefixes = unique(templates.map((code) => /^`?([<{]?[\w-]+[>}]?[\w-]*)\/[^\s.]*$/.exec(code)?.[1]));
  const isStated = prefixes.length > 0 && prefixes.every(Boolean);
  const { kinds, dependsOn } = isStated ? topicOf(statement) : { kinds: [] };
  const isAboutBranches = kinds.includes("branch") || (isStated && showsTemplate(text));
  if (!isAboutBranches || ENDS_IN_NEGATION.test(text.replace(/`.*/, ""))) return [];
  const isFirm =
    /\b(?:must|should) (?:start|begin|be prefixed) with `/i.test(text) ||
    (/\b(?:must|always|one of)\b/i.test(text) && prefixes.length > 1);
  const isClosed = isFirm && !OPEN_ENDED.test(text) && !/`[<{]/.test(text);
  const require_regex = isClosed ? `^(?:${prefixes.join("|")})/` : ANY_PREFIX;
  const action = PREFERENCE.test(text) ? "warn" : "block";
  return [{ draft: { text_of: ["branch"], require_regex, action }, dependsOn, doubt: doubtAboutFormat(statement) }];
}
