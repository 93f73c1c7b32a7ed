import { sourceFile } from "../../src/base/source.ts";
import { readInstructions } from "../../src/instructions/read-instructions.ts";
import { decider, policyOf } from "./policy.ts";

/** Reads Markdown as an AGENTS.md, in a repository that has these paths and scripts. */
export function read(text, { folder = "", paths = [], scripts = [] } = {}) {
  const evidence = { hasPath: (path) => paths.includes(path), hasScript: (_, name) => scripts.includes(name) };
  return readInstructions(sourceFile("AGENTS.md", text), folder, evidence).value;
}

/** The sure rules that Markdown gives, without their ids. */
export const rulesIn = (text, setting?) =>
  read(text, setting).specs.flatMap(({ spec, doubt }) => (doubt ? [] : { ...spec, id: undefined }));

export const adopted = (text, setting?) => rulesIn(text, setting).map((rule, at) => ({ ...rule, id: `r${at}` }));

/** Decides a request with those rules adopted. */
export const decisionOn = (text, request, setting?) => decider(policyOf(adopted(text, setting)))(request);

/** The outcome for a shell command, or the command that it is rewritten to. */
export function answerTo(text, shell, setting?) {
  const { outcome, rewrite } = decisionOn(text, { shell }, setting);
  return rewrite ?? outcome;
}
