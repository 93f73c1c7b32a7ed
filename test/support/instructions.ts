import { sourceFile } from "../../src/base/source.ts";
import { readInstructions } from "../../src/instructions/read-instructions.ts";
import { decider, policyOf } from "./policy.ts";

/** Reads Markdown as an AGENTS.md, in a repository that has these paths and scripts. */
export function read(text, { folder = "", paths = [], scripts = [] } = {}) {
  const repo = { hasPath: (path) => paths.includes(path), hasScript: (_, name) => scripts.includes(name) };
  return readInstructions(sourceFile("AGENTS.md", text), folder, repo).value;
}

/** The sure rules that Markdown gives, without their ids. */
export const rulesIn = (text, options?) =>
  read(text, options).specs.flatMap(({ spec, doubt }) => (doubt ? [] : { ...spec, id: undefined }));

export const adopted = (text, options?) => rulesIn(text, options).map((rule, at) => ({ ...rule, id: `r${at}` }));

/** Decides a request with those rules adopted. */
export const decisionOn = (text, request, options?) => decider(policyOf(adopted(text, options)))(request);

/** The outcome for a shell command, or the command that it is rewritten to. */
export function answerTo(text, shell, options?) {
  const { outcome, rewrite } = decisionOn(text, { shell }, options);
  return rewrite ?? outcome;
}
