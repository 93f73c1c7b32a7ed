import { flag, object, oneOf } from "../request/validators.ts";
import { optionsOf, type Profile, type ProviderQuestion } from "./profile.ts";

const facts = object({
  task: oneOf([
    "scout",
    "architecture",
    "implement",
    "review",
    "audit",
    "security",
    "test",
    "docs",
    "mechanical",
    "arbiter",
  ]),
  effect: oneOf(["read-only", "scoped-write", "high-impact-write", "external", "destructive"]),
  importance: oneOf(["normal", "high"]),
  parallel: flag,
});

const RISK: ProviderQuestion = {
  id: "risk",
  instructions: "The state describes a job to be handed to a coding agent. How much harm could a mistake in it do?",
  options: optionsOf({
    R0: "It only reads, so a mistake changes nothing",
    R1: "It writes inside a narrow scope, and a mistake is easy to undo",
    R2: "It writes widely, to something important or beside other writers, and a mistake is costly to undo",
    R3: "It acts outside the project or destroys data, and a mistake may be permanent",
  }),
};

const CAPABILITY: ProviderQuestion = {
  id: "capability",
  instructions:
    "The state describes a job to be handed to a coding agent. What is the least ability that it calls for?",
  options: optionsOf({
    C1: "Routine work by clear steps, such as searching or repeating an edit",
    C2: "Everyday engineering, such as building, testing or reviewing a bounded change",
    C3: "Deep judgement, such as design, security or settling a disagreement",
  }),
};

export const orchestrationRisk: Profile = {
  buildQuery: (state) => ({ state: facts(state, "state"), questions: [RISK, CAPABILITY] }),
};
