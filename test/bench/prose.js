import assert from "node:assert/strict";
import { coldCompile, projectWith } from "./projects.js";
import { compare } from "./timing.js";

/** Nested lists of rules, advice and plain description. */
function section(index) {
  return `## Service ${index}

- The code is in \`services/s${index}/src\`, and its tests stand **beside** it.
- Never edit \`services/s${index}/generated/\` by hand.
- Do not run these:
  - \`deploy${index} --production\`
  - \`migrate${index} reset\`
- Conventions
  1. Keep functions short, and name them for what they return.
  2. Always handle the errors of [the client](docs/client-${index}.md).
  3. Use \`fmt${index} write\` instead of \`tidy${index} write\`.
- Request handlers are asynchronous, and each has a time limit.

`;
}

function compileOf(bytes) {
  let [text, sections] = ["", 0];
  for (; text.length < bytes; sections += 1) text += section(sections);
  // Not AGENTS.md, which is an output too, and is removed before each run.
  const project = projectWith({ "CLAUDE.md": text });
  return coldCompile(project, ({ candidates_found }) => assert.ok(candidates_found.length >= 3 * sections));
}

export function measureProse() {
  const [short, long] = [compileOf(1e5), compileOf(1e6)];
  return compare(5, [
    { work: "cold `compile`, 100 kB of Markdown lists", task: short },
    { work: "cold `compile`, 1 MB of Markdown lists", task: long, baseline: short, to: "100 kB", most: 12 },
  ]);
}
