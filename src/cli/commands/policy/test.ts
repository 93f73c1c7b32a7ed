import { dim } from "../../../base/style.ts";
import { counted } from "../../../base/text.ts";
import { validateProject, type Validation } from "../../../workspace/commands/list.lazy.ts";
import { reportFindings } from "../../../workspace/reported.ts";
import { defineCommand } from "../../command.ts";
import { exitOf, problemsOf } from "./compile-report.ts";

function showTests(validation: Validation): string {
  const { total, failed, unexercised } = validation.tests;
  if (total === 0 && exitOf(validation)) return "No test was run.";
  const result =
    total === 0 ? "There are no `tests` in any POLICY.md." : `${total - failed} of ${counted(total, "test")} passed.`;
  const heading = unexercised.length > 0 ? [`No test exercises ${counted(unexercised.length, "rule")}:`] : [];
  return [result, ...heading, ...unexercised.map((id) => dim(`  ${id}`))].join("\n");
}

export const testCommand = defineCommand({
  name: "test",
  summary: "run the policy's tests, and name the untested rules",
  async run({ root, onPhase }) {
    const validation = await validateProject(root, { onPhase });
    const { total, failed, unexercised } = validation.tests;
    const errors = validation.diagnostics.filter(({ severity }) => severity === "error");
    return {
      data: { passed: total - failed, failed, unexercised, ...reportFindings(validation) },
      problems: problemsOf({ diagnostics: errors }, false),
      text: () => showTests(validation),
      exit: exitOf(validation),
    };
  },
});
