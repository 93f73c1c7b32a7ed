import { bold, dim, green, yellow } from "../../../base/style.ts";
import { counted, oneLine } from "../../../base/text.ts";
import { isValid } from "../../../workspace/reported.ts";
import { type ImportReport, importRules } from "../../../workspace/setup/import.lazy.ts";
import { defineCommand } from "../../command.ts";
import { editReport } from "../policy/compile-report.ts";

function showImport({ imported, skipped, known, changes: [change] }: ImportReport, check: boolean): string[] {
  const counts = `${imported.length} ${check ? "to import" : "imported"}, ${skipped.length} skipped, ${known} in the policy already.`;
  const next = `Next: review the ${counted(imported.length, "new rule")} in ${change?.path}, and run ${bold("policy sync")}.`;
  return [
    ...imported.map(
      ({ id, file, entry }) =>
        `${green(check ? "would import" : "imported")} ${id}  ${dim(`${file}: ${oneLine(entry)}`)}`,
    ),
    ...skipped.map(({ file, entry, reason }) => `${yellow("skipped")} ${file}: ${oneLine(entry)}\n  ${reason}`),
    imported.length + skipped.length + known > 0
      ? counts
      : "The agents' settings in this project have no deny or ask entry of their own.",
    ...(change && !check ? [next] : []),
  ];
}

export const importCommand = defineCommand({
  name: "import",
  summary: "copy the bans in your agents' settings into POLICY.md",
  options: { check: { help: "write nothing, and exit 1 if there is something to import" } },
  async run({ root, flags }) {
    const report = await importRules(root, flags.check);
    const { imported, skipped } = report;
    return editReport(report, flags.verbose, {
      data: { imported, skipped },
      text: () => (isValid(report) ? showImport(report, flags.check).join("\n") : "Nothing was imported."),
      fails: flags.check && imported.length > 0,
    });
  },
});
