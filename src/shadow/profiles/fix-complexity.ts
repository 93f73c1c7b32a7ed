import { flag, integer, nonEmptyText, object, optional } from "../request/validators.ts";
import { optionsOf, type Profile, type ProviderQuestion } from "./profile.ts";

const facts = object({
  summary: nonEmptyText(2000),
  changed_files: optional(integer(0, 100_000)),
  root_cause_confirmed: flag,
  architecture_decision: flag,
  security_sensitive: flag,
});

const COMPLEXITY: ProviderQuestion = {
  id: "complexity",
  instructions: "The state describes a fault in a software project. How much work and care does its fix take?",
  options: optionsOf({
    simple: "A small, local edit for a known cause, with no design choice and no bearing on security",
    moderate: "Several related edits, or a cause still to be confirmed, inside the present design",
    complex: "A change across many parts, a decision about architecture, or one that bears on security",
  }),
};

export const fixComplexity: Profile = {
  buildQuery: (state) => ({ state: facts(state, "state"), questions: [COMPLEXITY] }),
};
