// The verifier's checks that need no engine: the quote, the rule, its grounding, and the form of its examples.
import validate from "../../../grammar/policy.schema.json?validator";
import { isRecord, listOf, memoised } from "../../base/collections.ts";
import { clipped, joined, quoted } from "../../base/text.ts";
import { checkSchema } from "../../frontend/data/schema.ts";
import { requestIn } from "../../frontend/layers/policy-file.ts";
import type { LowerEntry } from "../../frontend/lower-policy.ts";
import type { RepoFacts } from "../../ir/instructions.ts";
import type { Proposal, Rejection } from "../../ir/proposals.ts";
import { OPERATIONS, type Request } from "../../ir/request.ts";
import type { Candidate, ExtractedRule } from "../adoption/candidates.ts";
import type { InstructionFile } from "../adoption/instruction-files.ts";
import { isGrounded, mentionsIn, namesIn } from "./grounding.ts";
import { lowerProposal, messagesOf } from "./lower-proposal.ts";
import { quoteFinder } from "./quotes.ts";

export interface ReadProposal {
  readonly proposal: Proposal;
  readonly candidate: Candidate;
  readonly stops: readonly Request[];
  readonly allows: readonly Request[];
  readonly rejection?: undefined;
}

export type ProposalResult = ReadProposal | { readonly rejection: Rejection };

const rejected = (code: Rejection["code"], reason: string): ProposalResult => ({ rejection: { code, reason } });

const QUOTE_PROBLEMS = {
  absent: "has no such passage outside its code blocks and comments; copy the sentence word for word",
  ambiguous: "has these words in several sentences; quote the whole sentence",
};

/** Validates `stops` or `allows`. Returns the requests or an error. A request has the fields of a test in POLICY.md. */
function examplesOf(given: unknown, { layer, span, source }: ExtractedRule): Request[] | string {
  const examples = listOf(given);
  if (!examples.every((each) => isRecord(each) && OPERATIONS.some((key) => key in each))) {
    return `each example must be an object with ${joined(OPERATIONS.map(quoted), "or")}`;
  }
  const tests = examples.map((each) => ({ ...(each as object), expect: "block" }));
  const spanOf = (): NonNullable<ExtractedRule["span"]> => span ?? { file: source.file, start: 0, end: 0 };
  const { diagnostics } = checkSchema(validate, { value: { tests }, spanOf });
  return diagnostics.length > 0 ? messagesOf(diagnostics) : examples.map((each) => requestIn(layer, each as Request));
}

/** Makes the function that reads one entry of an answer's `proposals`. `files` are those that it may quote. */
export function proposalReader(
  files: readonly InstructionFile[],
  repo: RepoFacts,
  lowerEntry: LowerEntry,
): (entry: unknown) => ProposalResult {
  const fileAt = new Map(files.map((file) => [file.path, file]));
  const indexOf = memoised((file: InstructionFile) => ({ find: quoteFinder(file), isInFile: mentionsIn(file.text) }));

  return (entry) => {
    if (!isRecord(entry) || typeof entry.file !== "string" || typeof entry.quote !== "string") {
      return rejected("quote_not_found", "a proposal needs a `file` and a `quote`");
    }
    const file = fileAt.get(entry.file.replace(/^\.\//, ""));
    if (!file) {
      return rejected("quote_not_found", `${quoted(clipped(entry.file, 200))} is not one of the instruction files`);
    }
    const { find, isInFile } = indexOf(file);
    const ruleText = JSON.stringify(entry.rule ?? "");
    const sharesCode = (text: string): boolean =>
      (text.match(/`[^`]+`/g) ?? []).some((code) => ruleText.includes(code.slice(1, -1)));
    const sentence = find(entry.quote, sharesCode);
    if (typeof sentence === "string") return rejected("quote_not_found", `${file.path} ${QUOTE_PROBLEMS[sentence]}`);

    const lowered = lowerProposal(entry.rule, { file, sentence, isInFile }, lowerEntry);
    if (lowered.rejection) return lowered;
    const { candidate, spec } = lowered;
    if (!isGrounded(spec, { sentence: sentence.text, isInFile, folder: file.folder, repo })) {
      const names = namesIn(spec).filter((name) => name !== "");
      const what = names.length > 0 ? joined(names.map(quoted), "or") : "what the rule is about";
      return rejected("ungrounded", `neither ${file.path} nor the repository names ${what}`);
    }

    const [stops, allows] = [examplesOf(entry.stops, candidate.rule), examplesOf(entry.allows, candidate.rule)];
    if (typeof stops === "string") return rejected("example_fails", `in \`stops\`, ${stops}`);
    if (typeof allows === "string") return rejected("example_fails", `in \`allows\`, ${allows}`);
    return { proposal: { file: file.path, quote: sentence.text, rule: spec }, candidate, stops, allows };
  };
}
