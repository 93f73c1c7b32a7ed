import { badArguments } from "../../../base/failure.ts";
import { green } from "../../../base/style.ts";
import type { Pin } from "../../../ir/pin.ts";
import { installPack, removePack, restorePacks } from "../../../workspace/packs/install.lazy.ts";
import { isValid } from "../../../workspace/reported.ts";
import { defineCommand } from "../../command.ts";
import { withProgress } from "../../progress.ts";
import { projectPath } from "../../project-path.ts";
import { syncReport } from "./outcome-report.ts";

function showPack({ name, version, source, commit }: Pin): string {
  return [name, version, "from", source, commit && `at ${commit.slice(0, 12)}`].filter(Boolean).join(" ");
}

export const installCommand = defineCommand({
  name: "install",
  operands: "[source]",
  summary: "vendor and pin a pack from owner/repo[@ref], a git URL or a path; with no source, restore what is pinned",
  options: {
    dest: { value: "folder", help: "where in the project to keep it (default: .policies)" },
    remove: { value: "name", help: "remove an installed pack instead" },
  },
  async run(call) {
    const { root, flags } = call;
    const [source] = call.operands;
    if (source !== undefined && flags.remove !== undefined) throw badArguments("give either a source or --remove");
    const destination = flags.dest === undefined ? undefined : projectPath({ root, cwd: root }, flags.dest);
    const installation = await withProgress(flags, (onPhase) => {
      if (source !== undefined) return installPack(call, source, destination, { onPhase });
      return flags.remove === undefined ? restorePacks(root, { onPhase }) : removePack(root, flags.remove, { onPhase });
    });
    const deed = flags.remove === undefined ? "installed" : "removed";
    return syncReport(installation, flags, {
      data: { packs: isValid(installation) ? installation.packs : [] },
      before: () => installation.packs.map((pin) => `${green(deed)} ${showPack(pin)}`),
    });
  },
});
