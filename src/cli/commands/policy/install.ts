import { badArguments, EXIT } from "../../../base/errors.ts";
import { green } from "../../../base/style.ts";
import type { Pin } from "../../../ir/pin.ts";
import {
  type Installation,
  installPack,
  removePack,
  restorePacks,
  type Update,
  updatePacks,
} from "../../../workspace/packs/install.lazy.ts";
import { isValid } from "../../../workspace/reported.ts";
import { type CommandResult, defineCommand, projectPath } from "../../command.ts";
import { diffAsText } from "../../show/policy-diff.ts";
import { syncReport } from "./compile-report.ts";

function showPack({ name, version, source, commit }: Pin): string {
  return [name, version, "from", source, commit && `at ${commit.slice(0, 12)}`].filter(Boolean).join(" ");
}

function updateReport(update: Update, flags: { readonly verbose: boolean; readonly check: boolean }): CommandResult {
  const { packs, diff } = update;
  const lines = [
    ...packs.map((pin) => `${green(flags.check ? "available" : "updated")} ${showPack(pin)}`),
    ...(packs.length === 0 ? ["Every pack is at its newest version."] : diff ? [diffAsText({ diff })] : []),
  ];
  const report = syncReport(update, { verbose: flags.verbose }, { data: { packs, diff }, before: () => lines });
  if (!flags.check || !isValid(update)) return report;
  return { ...report, text: () => lines.join("\n"), exit: packs.length > 0 ? EXIT.invalid : EXIT.ok };
}

export const installCommand = defineCommand({
  name: "install",
  operands: "[source]",
  summary: "add, update or remove a pack of shared rules",
  examples: [
    "install acme/guardrails@v2   # from GitHub; or a git URL, or a path",
    "install                      # restore the pinned packs",
    "install --update",
  ],
  options: {
    dest: { value: "folder", help: "where in the project to keep it (default: .policies)" },
    remove: { value: "name", help: "remove an installed pack instead" },
    update: { help: "move each pack to the newest commit of its branch, or to its newest version tag" },
    check: { help: "with --update: write nothing, and exit 1 if there is an update" },
  },
  async run(call) {
    const { root, flags, onPhase } = call;
    const [source] = call.operands;
    if ([source, flags.remove, flags.update || undefined].filter((given) => given !== undefined).length > 1) {
      throw badArguments("give only one of a source, --remove and --update");
    }
    if (flags.check && !flags.update) throw badArguments("--check goes with --update");
    if (flags.update) return updateReport(await updatePacks(root, { check: flags.check, onPhase }), flags);
    const destination = flags.dest === undefined ? undefined : projectPath({ root, cwd: root }, flags.dest);
    const install = (): Promise<Installation> =>
      source === undefined ? restorePacks(root, { onPhase }) : installPack(call, source, destination, { onPhase });
    const installation = await (flags.remove === undefined ? install() : removePack(root, flags.remove, { onPhase }));
    const verb = flags.remove === undefined ? "installed" : "removed";
    return syncReport(installation, flags, {
      data: { packs: isValid(installation) ? installation.packs : [] },
      before: () => installation.packs.map((pin) => `${green(verb)} ${showPack(pin)}`),
    });
  },
});
