import { EXIT } from "../../../base/errors.ts";
import { bold, yellow } from "../../../base/style.ts";
import { evaluateDecision, validateDecision } from "../../../shadow/shadow-decision.lazy.ts";
import { defineCommand } from "../../command.ts";

export const evalDecision = defineCommand({
  name: "eval decision",
  kind: "eval.decision",
  operands: "<request.json|->",
  summary: "compare a decision of yours with a provider's; advisory, and off until you enable it",
  options: {
    "validate-only": { help: "only check the request: read no preference or credential, and send nothing" },
  },
  async run({ operands: [source = "-"], flags, cwd }) {
    const { result, explanation } = await (flags["validate-only"] ? validateDecision : evaluateDecision)(source, cwd);
    // An aborted `fetch` can keep the process alive for ten seconds. This timer exits once the result is printed.
    setTimeout(() => process.exit()).unref();
    return {
      data: result,
      text: () => JSON.stringify(result, undefined, 2),
      problems: () => (explanation ? `${bold(yellow("unavailable"))}: ${explanation}` : ""),
      exit: result.status === "unavailable" ? EXIT.invalid : EXIT.ok,
    };
  },
});
