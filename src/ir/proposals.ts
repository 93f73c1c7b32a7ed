import type { Dismissal } from "./document.ts";
import type { RuleSpec } from "./rule-spec.ts";

/** A rule that an agent proposed and the verifier accepted. */
export interface Proposal {
  readonly file: string;
  /** The text of one of the file's sentences. */
  readonly quote: string;
  readonly rule: Omit<RuleSpec, "id">;
}

/** A candidate that an agent rejected, and which is therefore doubtful. */
export interface RejectedCandidate extends Dismissal {
  readonly reason: string;
}

/** All that proposals.yaml holds. */
export interface StoredProposals {
  readonly proposals: readonly Proposal[];
  readonly rejected: readonly RejectedCandidate[];
}

/** Why the verifier rejects a proposal. The codes are in the order of its checks. */
export interface Rejection {
  readonly code: "quote_not_found" | "invalid_rule" | "loosens" | "ungrounded" | "example_fails" | "conflict";
  readonly reason: string;
}
