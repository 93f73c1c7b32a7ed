import type { PolicyDiff } from "../../../analysis/diff/diff-policies.ts";
import { EXIT } from "../../../base/errors.ts";
import { asJson } from "../../../diagnostics/render/json.ts";
import { comparePolicy } from "../../../workspace/commands/compare-policy.lazy.ts";
import { defineCommand } from "../../command.ts";
import { diffAsMarkdown, diffAsText } from "../../show/policy-diff.ts";
import { problemsOf } from "./compile-report.ts";

const NOT_COMPARED: PolicyDiff = { loosened: [], tightened: [], redirected: [], guidance: [], undecided: [] };

/** An undecided loosening counts too, so that it cannot pass `--fail-on-loosen`. */
function mayLoosen({ loosened, undecided }: PolicyDiff): boolean {
  return loosened.length > 0 || undecided.some(({ direction }) => direction === "loosened");
}

export const diffCommand = defineCommand({
  name: "diff",
  operands: "[ref]",
  summary: "show what is looser or stricter than at a git ref",
  examples: ["diff        # against HEAD", "diff main --fail-on-loosen"],
  options: {
    "fail-on-loosen": { help: "exit 1 if anything is loosened, or may be" },
    format: { value: "format", choices: ["text", "markdown"], help: "markdown suits a comment on a pull request" },
  },
  run({ root, operands: [ref = "HEAD"], flags }) {
    const { hadPolicy, diff, diagnostics } = comparePolicy(root, ref);
    const show = flags.format === "markdown" ? diffAsMarkdown : diffAsText;
    const fails = !diff || (flags["fail-on-loosen"] && mayLoosen(diff));
    return {
      data: { ref, had_policy: hadPolicy, ...(diff ?? NOT_COMPARED), diagnostics: diagnostics.map(asJson) },
      problems: problemsOf({ diagnostics }, flags.verbose),
      text: () => (diff ? show({ ref, hadPolicy, diff }) : "Nothing was compared."),
      exit: fails ? EXIT.invalid : EXIT.ok,
    };
  },
});
