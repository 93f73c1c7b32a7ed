import path from "node:path";
import { fallible, type ReportInput } from "../../../controls/report/input.ts";
import { reportPage } from "../../../controls/report/report-page.lazy.ts";
import { writeReport } from "../../../controls/report/write.ts";
import { ensureAgentkitFolder } from "../../../io/agentkit-folder.ts";
import { REPORT_PAGE } from "../../../ir/files.ts";
import { listPolicyInForce } from "../../../workspace/commands/list.lazy.ts";
import { sync } from "../../../workspace/commands/sync.lazy.ts";
import { reportFindings } from "../../../workspace/reported.ts";
import { diagnose } from "../../../workspace/setup/doctor.lazy.ts";
import { defineCommand } from "../../command.ts";

async function reportInput(root: string, onPhase?: (doing: string) => void): Promise<ReportInput> {
  const compiled = await fallible(() => sync(root, { check: true, onPhase }));
  return {
    policy: await fallible(() => listPolicyInForce(root)),
    diagnosis: await fallible(() => diagnose(root, { compiled: compiled.value, onPhase })),
    findings:
      compiled.error === undefined ? { ...compiled, value: reportFindings(compiled.value).diagnostics } : compiled,
  };
}

export const report = defineCommand({
  name: "report",
  summary: "write an HTML page on enforcement, refusals and spend",
  options: { out: { value: "file", help: `where to write it (default: ${REPORT_PAGE})` } },
  async run({ root, cwd, flags, onPhase }) {
    const page = await reportPage(root, await reportInput(root, onPhase));
    if (flags.out === undefined) ensureAgentkitFolder(root);
    const file = flags.out === undefined ? path.join(root, REPORT_PAGE) : path.resolve(cwd, flags.out);
    writeReport(file, page);
    return { data: { file }, text: () => `Wrote ${file}` };
  },
});
