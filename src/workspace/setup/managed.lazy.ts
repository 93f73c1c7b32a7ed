// `policy managed`: the files that an administrator installs, so that the project's policy binds in every repository.
import fs from "node:fs";
import path from "node:path";
import { BACK_END } from "../../../targets/back-end.ts";
import { HOSTS } from "../../../targets/index.ts";
import { entriesIn, withCommand } from "../../backend/host-setup.ts";
import { badArguments, UserError } from "../../base/errors.ts";
import { pathWithin } from "../../base/paths.ts";
import { quoted } from "../../base/text.ts";
import { compile } from "../../compile.ts";
import { writeAtomically } from "../../io/atomic-write.lazy.ts";
import { portablePath, readIfPresent } from "../../io/files.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { systemAt } from "../../io/system.ts";
import { type OperatingSystem, orgPolicyPath } from "../../ir/files.ts";
import type { Policy } from "../../ir/policy.ts";
import { mergeSettings } from "../../ir/settings.ts";
import { type CompileReport, compileReportOf } from "../compile-report.ts";
import { missingDocument } from "../load/policy-bytes.ts";
import { isValid } from "../reported.ts";
import { orgPolicyOf } from "./org-policy.ts";

export interface ManagedSettings {
  /** Absolute. */
  readonly out: string;
  readonly os: OperatingSystem;
  /** The command that starts `policy` on the managed machines. */
  readonly program: string;
}

export interface ManagedOutput {
  /** A host's name, or `org`. */
  readonly host: string;
  /** Relative to `out`. */
  readonly path: string;
  readonly install_to: string;
  readonly text: string;
}

export interface ManagedReport extends CompileReport {
  readonly files: readonly ManagedOutput[];
  readonly skipped: readonly string[];
}

/** Not named POLICY.md, or it would be read as a folder's policy if `--out` lies in the project. */
const ORG_FILE = "org/org-policy.md";

/** Hosts give the command to sh, Git Bash, PowerShell or cmd. These share no quoting, but all take `/` in a path. */
function portableCommand({ os, program }: ManagedSettings): string {
  const command = os === "windows" ? program.replaceAll("\\", "/") : program;
  if (!/(?:^| )(?:[A-Za-z]:)?\/\S*(?: [^\s/"'-][^\s/:]*)+\//.test(command)) return command;
  throw badArguments("a path in --program has a space; install `policy` elsewhere, or name it as the PATH finds it");
}

function hostFiles(policy: Policy, settings: ManagedSettings): ManagedOutput[] {
  const [{ os }, program] = [settings, portableCommand(settings)];
  return Object.values(HOSTS).flatMap(({ name: host, backEnd }) => {
    const { wiring, setup: { managed } = {} } = backEnd();
    const command = `${program} hook ${host}`;
    // A managed hook never looks for a local install, since a repository could supply one that enforces nothing.
    const hooks = entriesIn(wiring.emit(policy)).map((entry) => withCommand(entry, command));
    return (managed?.files({ policy, os, command, hooks }) ?? []).map(({ path: file, text }) => {
      const installed = `${managed?.folders[os]}/${file}`.replaceAll("/", os === "windows" ? "\\" : "/");
      return { host, path: `${host}/${file}`, install_to: installed, text };
    });
  });
}

/** Refuses to write through a link that leaves `out`, or over a file that an earlier run did not write. */
function checkDestination(out: string, { path: name, host }: ManagedOutput): void {
  const file = path.join(out, name);
  const real = (native: string): string => systemAt(out).resolveLinks(portablePath(native));
  const isInside = pathWithin(real(out), real(file)) !== undefined;
  const text = fs.statSync(file, { throwIfNoEntry: false })?.isDirectory() ? "folder" : readIfPresent(file)?.toString();
  if (isInside && (!text || text.includes("Written by `policy managed`") || text.includes(` hook ${host}`))) return;
  const problem = isInside ? "was not written by `policy managed`" : "leads outside --out through a link";
  throw new UserError("foreign_file", `${quoted(file)} ${problem}, so nothing was written; choose an empty folder`);
}

export function writeManaged(root: string, settings: ManagedSettings): ManagedReport {
  const project = projectFilesAt(root);
  const compilation = compile(project, BACK_END);
  const report = compileReportOf(compilation, project);
  if (!isValid(report)) return { ...report, files: [], skipped: [] };
  const { policy } = compilation.document;
  if (policy.layers.length === 0 && report.summary.rules === 0) throw missingDocument(root);
  if (mergeSettings(policy.layers).mode === "observe") {
    throw new UserError("observing", "managed files always enforce; remove `mode: observe` once the rules are ready");
  }
  const org = orgPolicyOf(policy);
  const files = [
    { host: "org", path: ORG_FILE, install_to: orgPolicyPath(settings.os), text: org.text },
    ...hostFiles(org.policy, settings),
  ];
  for (const file of files) checkDestination(settings.out, file);
  for (const { path: file, text } of files) writeAtomically(path.join(settings.out, file), text);
  return { ...report, files, skipped: org.skipped };
}
