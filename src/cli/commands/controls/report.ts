import path from "node:path";
import { isChanged } from "../../../base/project-files.ts";
import type { PolicyOutline } from "../../../controls/report/outline.ts";
import { reportPage } from "../../../controls/report/report-page.lazy.ts";
import { writeReport } from "../../../controls/report/write.ts";
import { REPORT_PAGE } from "../../../controls/store/files.ts";
import { ensureOurFolder } from "../../../io/our-folder.ts";
import { reportFindings } from "../../../workspace/reported.ts";
import { type PolicyListing, listProject } from "../../../workspace/commands/list.lazy.ts";
import { defineCommand } from "../../command.ts";
import { withProgress } from "../../progress.ts";

function outlineOf(root: string, survey: PolicyListing): PolicyOutline {
  return {
    ...survey,
    name: survey.name ?? path.basename(root),
    findings: reportFindings(survey).diagnostics,
    outdated: survey.changes.some(isChanged),
  };
}

export const report = defineCommand({
  name: "report",
  summary: "write one HTML page with the spend, refusals, checkpoints, rules and findings",
  options: { out: { value: "file", help: `where to write it (default: ${REPORT_PAGE})` } },
  async run({ root, cwd, flags }) {
    const survey = await withProgress(flags, (onPhase) => listProject(root, { onPhase }));
    const page = reportPage(root, outlineOf(root, survey));
    if (flags.out === undefined) ensureOurFolder(root);
    const file = flags.out === undefined ? path.join(root, REPORT_PAGE) : path.resolve(cwd, flags.out);
    writeReport(file, page);
    return { data: { file }, text: () => `Wrote ${file}` };
  },
});
