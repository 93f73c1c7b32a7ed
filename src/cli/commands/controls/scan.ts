import { badArguments, EXIT, type ExitCode } from "../../../base/errors.ts";
import { dim, red } from "../../../base/style.ts";
import { counted } from "../../../base/text.ts";
import { MAX_MEGABYTES } from "../../../controls/secrets/contents.ts";
import { type SecretFinding, type Scan, scan as scanFiles } from "../../../controls/secrets/scan.lazy.ts";
import {
  type ScanTarget,
  changesSince,
  namedFiles,
  stagedChange,
  uncommittedChange,
} from "../../../controls/secrets/selection.ts";
import { openPolicy } from "../../../workspace/load/open-policy.ts";
import { type CommandCall, defineCommand } from "../../command.ts";

const OPTIONS = {
  staged: { help: "scan what the staged changes add" },
  base: { value: "ref", help: "scan each commit that <ref> lacks, and the uncommitted changes" },
} as const;

function targetsOf({ root, cwd, operands, flags }: CommandCall<typeof OPTIONS>): ScanTarget[] {
  const selections = [operands.length > 0, flags.staged, flags.base !== undefined].filter(Boolean);
  if (selections.length > 1) throw badArguments("give paths, --staged or --base, but only one of them");
  if (operands.length > 0) return [namedFiles(cwd, operands)];
  if (flags.base !== undefined) return changesSince(root, flags.base);
  return [flags.staged ? stagedChange(root) : uncommittedChange(root)];
}

function showFinding({ file, line, kind, masked, fingerprint, commit }: SecretFinding): string {
  return `${file}:${line}  ${red(kind)}  ${masked}  ${dim(fingerprint)}${commit ? `  added by ${commit.slice(0, 10)}` : ""}`;
}

function showScan({ scanned, findings, waived, too_large }: Scan): string {
  const count = findings.length === 0 ? "No secrets" : counted(findings.length, "secret");
  const advice =
    "If a finding is not a real secret, list its `fingerprint` or `path` under `waive_secrets` in POLICY.md, with a `reason`, and run `policy sync`.";
  return [
    ...findings.map(showFinding),
    ...too_large.map((file) => `${file}  ${red("not scanned")}  it is over ${MAX_MEGABYTES} MB`),
    `${count} in ${counted(scanned, "file")}${waived.length > 0 ? `; ${waived.length} waived` : ""}.`,
    ...(findings.length + too_large.length > 0 ? [dim(advice)] : []),
  ].join("\n");
}

function exitCodeOf({ findings, too_large }: Scan): ExitCode {
  if (findings.length > 0) return EXIT.blocked;
  return too_large.length > 0 ? EXIT.cannotAnswer : EXIT.ok;
}

export const scan = defineCommand({
  name: "scan",
  operands: "[path...]",
  summary: "look for leaked keys in the uncommitted changes, or in paths",
  options: OPTIONS,
  async run(call) {
    const targets = targetsOf(call);
    const found = await scanFiles(call.root, targets, openPolicy(call.root).ruleIndex.settings.waiveSecrets);
    return { data: found, text: () => showScan(found), exit: exitCodeOf(found) };
  },
});
