import type { Change } from "../../analysis/diff/change.ts";
import type { PolicyDiff } from "../../analysis/diff/diff-policies.ts";
import { codeSpan } from "../../backend/markdown.ts";
import { bold, green, red, yellow } from "../../base/style.ts";
import { oneLine, quoted } from "../../base/text.ts";
import { showRequest } from "../../engine/show-request.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import type { Quote } from "../../ir/kind.ts";

export interface DiffView {
  /** The git ref that was compared with, if it was one. */
  readonly ref?: string;
  readonly hadPolicy?: boolean;
  readonly diff: PolicyDiff;
}

interface Section {
  readonly heading: string;
  readonly colour: (text: string) => string;
  readonly lines: readonly string[];
}

/** GitHub refuses a comment of more than 65,536 characters, and there are five sections. */
const MAX_IN_SECTION = 12_000;

function showChange(change: Change, quote: Quote): string {
  const { rule, setting, witness, before, after } = change;
  const move = change.witness && change.moved_from !== undefined ? `, moved from ${quote(change.moved_from)}` : "";
  if (witness) return `${showRequest(witness, quote)}${move}: ${before} → ${after} (rule ${quote(rule)})`;
  const [was, is] = [before, after].map((value) => (value === null ? "none" : quote(String(value))));
  return `setting ${quote(setting)}: ${was} → ${is}`;
}

function sectionsOf({ loosened, tightened, redirected, guidance, undecided }: PolicyDiff, quote: Quote): Section[] {
  const sections = [
    { heading: "Loosened", colour: red, lines: loosened.map((change) => showChange(change, quote)) },
    {
      heading: "Undecided",
      colour: yellow,
      lines: undecided.map(
        ({ rule, direction }) => `rule ${quote(rule)} may be ${direction}, though no request was found that shows it`,
      ),
    },
    {
      heading: "Rewritten differently",
      colour: yellow,
      lines: redirected.map(
        ({ rule, witness, before, after }) =>
          `${showRequest(witness, quote)}: ${quote(before)} → ${quote(after)} (rule ${quote(rule)})`,
      ),
    },
    {
      heading: "Changed prose, which agents are told",
      colour: yellow,
      lines: guidance.flatMap(({ file, removed, added }) => [
        ...removed.map((passage) => `removed from ${quote(file)}: ${quote(passage)}`),
        ...added.map((passage) => `added to ${quote(file)}: ${quote(passage)}`),
      ]),
    },
    { heading: "Tightened", colour: green, lines: tightened.map((change) => showChange(change, quote)) },
  ];
  return sections.filter(({ lines }) => lines.length > 0);
}

function notesOn({ ref, hadPolicy }: DiffView, sections: readonly Section[], quote: Quote): string[] {
  if (ref === undefined) return sections.length === 0 ? ["The policy means the same as before."] : [];
  if (!hadPolicy) return [`There is no ${quote(POLICY_DOCUMENT)} at ${quote(ref)}, so the whole policy is new.`];
  return sections.length === 0 ? [`The policy means the same as at ${quote(ref)}.`] : [];
}

export function diffAsText(shown: DiffView): string {
  const quote: Quote = (text) => quoted(oneLine(text));
  const sections = sectionsOf(shown.diff, quote);
  const blocks = sections.map(({ heading, colour, lines }) =>
    [bold(colour(`${heading} (${lines.length})`)), ...lines.map((line) => `  ${line}`)].join("\n"),
  );
  return [...notesOn(shown, sections, quote), ...blocks].join("\n\n");
}

function bulletsOf(lines: readonly string[]): string {
  let length = 0;
  const fitting = lines.map((line) => `- ${line}`).filter((bullet) => (length += bullet.length + 1) <= MAX_IN_SECTION);
  const left = lines.length - fitting.length;
  return [...fitting, ...(left > 0 ? [`- and ${left} more, which \`policy diff\` lists`] : [])].join("\n");
}

/** Formats the diff for a pull request comment. Users' text goes in code spans, so it cannot link or mention anyone. */
export function diffAsMarkdown(shown: Required<DiffView>): string {
  const sections = sectionsOf(shown.diff, codeSpan);
  const blocks = sections.flatMap(({ heading, lines }) => [`### ${heading} (${lines.length})`, bulletsOf(lines)]);
  return [`## Policy changes since ${codeSpan(shown.ref)}`, ...notesOn(shown, sections, codeSpan), ...blocks].join(
    "\n\n",
  );
}
