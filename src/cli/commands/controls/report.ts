import path from "node:path";
import { isChanged } from "../../../base/project-files.ts";
import type { PolicyOutline } from "../../../controls/report/policy.ts";
import { reportPage } from "../../../controls/report/report-page.lazy.ts";
import { writeReport } from "../../../controls/report/write.ts";
import { REPORT_PAGE } from "../../../ir/files.ts";
import { ensureAgentkitFolder } from "../../../io/agentkit-folder.ts";
import { reportFindings } from "../../../workspace/reported.ts";
import { type PolicyListing, listProject } from "../../../workspace/commands/list.lazy.ts";
import { defineCommand } from "../../command.ts";
import { withProgress } from "../../print.ts";

function outlineOf(root: string, listing: PolicyListing): PolicyOutline {
  return {
    ...listing,
    name: listing.name ?? path.basename(root),
    findings: reportFindings(listing).diagnostics,
    outdated: listing.changes.some(isChanged),
  };
}

export const report = defineCommand({
  name: "report",
  summary: "write one HTML page with the spend, refusals, checkpoints, rules and findings",
  options: { out: { value: "file", help: `where to write it (default: ${REPORT_PAGE})` } },
  async run({ root, cwd, flags }) {
    const listing = await withProgress(flags, (onPhase) => listProject(root, { onPhase }));
    const page = reportPage(root, outlineOf(root, listing));
    if (flags.out === undefined) ensureAgentkitFolder(root);
    const file = flags.out === undefined ? path.join(root, REPORT_PAGE) : path.resolve(cwd, flags.out);
    writeReport(file, page);
    return { data: { file }, text: () => `Wrote ${file}` };
  },
});
