import path from "node:path";
import { badArguments } from "../../../base/errors.ts";
import { table, yellow } from "../../../base/style.ts";
import { joined, quoted } from "../../../base/text.ts";
import { currentOs } from "../../../io/locations.ts";
import { OPERATING_SYSTEMS } from "../../../ir/files.ts";
import { reportFindings } from "../../../workspace/reported.ts";
import { writeManaged } from "../../../workspace/setup/managed.lazy.ts";
import { defineCommand } from "../../command.ts";
import { exitOf, problemsOf } from "../policy/compile-report.ts";

export const managedCommand = defineCommand({
  name: "managed",
  summary: "write the files that enforce the policy company-wide",
  options: {
    out: { value: "folder", help: "where to write the files (required)" },
    os: { value: "system", choices: OPERATING_SYSTEMS, help: "the managed machines' system, if it is not this one's" },
    program: { value: "command", help: "how those machines start policy; prefer a full path (default: policy)" },
  },
  run({ root, cwd, flags }) {
    if (!flags.out) throw badArguments("name the folder for the files with --out");
    const [out, program] = [path.resolve(cwd, flags.out), flags.program || "policy"];
    const report = writeManaged(root, { out, os: flags.os ?? currentOs(), program });
    const { skipped } = report;
    const files = report.files.map(({ host, path: file, install_to }) => ({ host, path: file, install_to }));
    const lines = (): string[] => [
      table([[`written in ${flags.out}`, "install as"], ...files.map((file) => [file.path, file.install_to])]),
      ...(skipped.length > 0
        ? [`${yellow("left out")}, since they govern one folder of this project: ${joined(skipped)}`]
        : []),
      "",
      `Install ${quoted(program)} on each machine first: without it, most hosts refuse every call.`,
      "Make each file writable only by an administrator, and merge it with any that is there.",
    ];
    return {
      data: { out, files, skipped, ...reportFindings(report) },
      problems: problemsOf(report, flags.verbose),
      text: () => (exitOf(report) ? "Nothing was written." : lines().join("\n")),
      exit: exitOf(report),
    };
  },
});
