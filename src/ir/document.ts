import type { Policy } from "./policy.ts";
import type { Request } from "./request.ts";
import type { Span } from "../base/source.ts";
import type { Outcome } from "./decision.ts";

export const SCHEMA_VERSION = 1;

/** A candidate that a person has dropped. */
export interface Dismissal {
  readonly id: string;
  readonly file: string;
  readonly proposal: string;
}

/** What people wrote into policy.yaml besides rules. Each comment is a line without its `#`. */
export interface Comments {
  readonly top: readonly string[];
  readonly byRule: ReadonlyMap<string, readonly string[]>;
}

/** All that policy.yaml holds. */
export interface PolicyDocument {
  readonly policy: Policy;
  readonly dismissed: readonly Dismissal[];
  readonly comments: Comments;
}

/** The generated comment at the top of policy.yaml. Any other comment there is a person's, and is kept. */
export const DOCUMENT_HEADER = [
  " Written by `policy sync`. Commit it and review it like a lock file.",
  " A rule that is declared in another file is edited there. Any other rule may be edited here.",
];

export interface PolicyTest {
  readonly name?: string;
  readonly request: Request;
  readonly expect: Outcome;
  readonly rule?: string;
  readonly rewrite?: string;
  readonly layer: string;
  readonly span: Span;
}
