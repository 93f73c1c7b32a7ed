// `policy doctor`: for each host, whether it would enforce the project's policy on this machine, now.
import fs from "node:fs";
import path from "node:path";
import { BACK_END } from "../../../targets/back-end.ts";
import type { Host } from "../../../targets/host.ts";
import { HOSTS } from "../../../targets/index.ts";
import { hookObstacles } from "../../backend/delivery.ts";
import { isInPlace } from "../../backend/edits.ts";
import { type HookProblem, hookProblem, type UserMachine } from "../../backend/host-setup.ts";
import type { Output } from "../../backend/target.ts";
import { unique } from "../../base/collections.ts";
import { messageOf } from "../../base/errors.ts";
import { isChanged, type ProjectFiles } from "../../base/project-files.ts";
import { joined } from "../../base/text.ts";
import { compile, type CompileSettings } from "../../compile.ts";
import { inOneLine } from "../../diagnostics/place.ts";
import { statusBelow } from "../../io/changed-paths.ts";
import { checkoutOf, mainFolderOf } from "../../io/checkout.ts";
import { attempt, portablePath } from "../../io/files.ts";
import { currentOs, homeFolder } from "../../io/locations.ts";
import { wantsBypass } from "../../io/processes.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { systemAt } from "../../io/system.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import type { Policy } from "../../ir/policy.ts";
import { type HostName, mergeSettings } from "../../ir/settings.ts";
import { type CompileReport, compileReportOf } from "../compile-report.ts";
import { policyInForce } from "../load/open-policy.ts";
import { readStoredPolicy, withLocalLayers } from "../load/stored-policy.ts";
import { readSources } from "../read-sources.ts";
import { probeHook } from "./probe-hook.ts";
import { hostsUsedBy } from "./used-hosts.ts";

export interface HostDiagnosis {
  readonly host: HostName;
  readonly title: string;
  /** Whether the policy lists the host under `hooks`. */
  readonly wired: boolean;
  readonly enforcing: boolean;
  /** For a wired host, they include the problems of the policy itself. */
  readonly problems: readonly HookProblem[];
}

export interface Diagnosis {
  /** The problems of the policy itself, which affect every host. */
  readonly problems: readonly HookProblem[];
  readonly hosts: readonly HostDiagnosis[];
}

type Compiled = Pick<CompileReport, "diagnostics" | "changes">;

const SYNC = "Run `policy sync`.";

const OBSERVING = hookProblem(
  "observing",
  "under `mode: observe` the project's rules are only logged",
  "Remove `mode` from POLICY.md, and run `policy sync`.",
);
const BYPASSED = hookProblem("bypassed", "AGENTKIT_POLICY_BYPASS is set", "Unset it before you start the agent.");

function syncProblems({ diagnostics, changes }: Compiled): HookProblem[] {
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error) {
    const message = `the sources have an error, so the policy of the last sync is in force: ${inOneLine(error)}`;
    return [hookProblem("out_of_sync", message, "Fix what `policy validate` shows, and run `policy sync`.")];
  }
  const outdated = changes.filter(isChanged).map((change) => change.path);
  if (outdated.includes(POLICY_DOCUMENT))
    return [hookProblem("out_of_sync", "the sources have changes that are not in force yet", SYNC)];
  return outdated.length > 0 ? [hookProblem("outdated", `out of date: ${joined(outdated)}`, SYNC, false)] : [];
}

/** The policy that the hook would load, and what keeps it from binding. */
function checkPolicy(root: string, compiled: Compiled): { policy?: Policy; problems: HookProblem[] } {
  try {
    const { document, fallback } = policyInForce(root);
    if (!document)
      return { problems: [hookProblem("no_policy", `there is no ${POLICY_DOCUMENT}`, "Run `policy init`.")] };
    const policy = withLocalLayers(readStoredPolicy(document));
    const { mode, bypass } = mergeSettings(policy.layers);
    const problems = fallback
      ? [hookProblem("out_of_sync", fallback.replace(/\.$/, ""), SYNC)]
      : syncProblems(compiled);
    if (mode === "observe") problems.push(OBSERVING);
    if (bypass && wantsBypass()) problems.push(BYPASSED);
    return { policy, problems };
  } catch (error) {
    return {
      problems: [hookProblem("unusable_policy", `the hook refuses every call: ${messageOf(error)}`, "Fix that file.")],
    };
  }
}

function machineAt(root: string): UserMachine {
  const checkout = checkoutOf(root);
  const main = checkout
    ? [checkout.top, path.join(mainFolderOf(checkout), checkout.prefix), mainFolderOf(checkout)]
    : [];
  const system = systemAt(root);
  return {
    roots: unique([fs.realpathSync.native(root), ...main].map((folder) => path.resolve(folder))),
    isInSubfolder: Boolean(checkout?.prefix),
    home: homeFolder(),
    os: currentOs(),
    env: process.env,
    read: (file) => system.readText(portablePath(file)),
  };
}

/** A file that git ignores or lacks works in this checkout, and in no teammate's. */
function gitProblems(root: string, files: ProjectFiles, paths: readonly string[]): HookProblem[] {
  const [repository, checkout] = [files.repository?.(), checkoutOf(root)];
  if (!repository || !checkout) return [];
  const ignored = repository.ignored(paths.filter((each) => !repository.tracks(each)));
  const dirty = new Set(attempt(() => statusBelow(root))?.map(({ name }) => name));
  const uncommitted = paths.filter((each) => dirty.has(checkout.prefix + each));
  const problems = ignored.map((each) => {
    const remedy = `Add \`!${each}\` to .gitignore, or run \`git add --force ${each}\`.`;
    return hookProblem("ignored", `git ignores ${each}, so no clone or worktree has it`, remedy);
  });
  if (uncommitted.length === 0) return problems;
  const remedy = "Commit, so that your team gets the hook too.";
  return [...problems, hookProblem("uncommitted", `not committed: ${joined(uncommitted)}`, remedy, false)];
}

async function checkWiring(host: Host, root: string, files: ProjectFiles, policy: Policy): Promise<HookProblem[]> {
  const { wiring, setup } = host.backEnd();
  const wired = wiring.emit(policy);
  const pathsOf = (outputs: readonly Output[]): string[] => unique(outputs.map((output) => output.path));
  const inPlace = wired.filter((output) => isInPlace(files, output));
  const missing = pathsOf(wired.filter((output) => !inPlace.includes(output)));
  const switches = hookObstacles(wiring, files, policy).map(({ message, labels }) =>
    hookProblem("switched_off", `${labels[0]?.span.file}: ${message}`, "Remove it from that file."),
  );
  const ofMachine = setup?.checkMachine?.(machineAt(root), files, inPlace) ?? [];
  // A missing launcher may be ignored only because our .gitignore is outdated too, which `sync` also mends.
  const present = [POLICY_DOCUMENT, ...pathsOf(wired)].filter((each) => files.has(each));
  return [
    // A command that is not ours is never run: it could be anything.
    ...(missing.length > 0
      ? [hookProblem("wiring_changed", `the hook in ${joined(missing)} is missing, edited or an older release's`, SYNC)]
      : await probeHook(host, wired, root)),
    ...switches,
    ...ofMachine.filter(({ code }) => code !== BYPASSED.code || mergeSettings(policy.layers).bypass),
    ...gitProblems(root, files, present),
  ];
}

/** `compiled` saves a compilation, for a caller that has just made one. */
export async function diagnose(
  root: string,
  { compiled, onPhase }: Pick<CompileSettings, "onPhase"> & { readonly compiled?: Compiled } = {},
): Promise<Diagnosis> {
  const files = projectFilesAt(root);
  const { policy, problems } = checkPolicy(
    root,
    compiled ?? compileReportOf(compile(files, BACK_END, { onPhase }), files),
  );
  const hooksOf = (some: Policy | undefined): readonly HostName[] => mergeSettings(some?.layers ?? []).hooks;
  const inForce = hooksOf(policy);
  const declared = problems.length > 0 ? hooksOf(readSources(root).policy) : [];

  onPhase?.("Trying the hooks");
  const hosts = Object.values(HOSTS).map(async (host): Promise<HostDiagnosis> => {
    const { name, title } = host;
    if (!inForce.includes(name) && !declared.includes(name)) {
      const message = `the project has files for ${title}, but no hook for it`;
      const unwired = hookProblem("not_wired", message, `Run \`policy init --hook ${name}\`.`);
      const isUsed = hostsUsedBy(files).includes(name);
      return { host: name, title, wired: false, enforcing: false, problems: isUsed ? [unwired] : [] };
    }
    const all = [...problems];
    if (policy && inForce.includes(name)) all.push(...(await checkWiring(host, root, files, policy)));
    else if (policy) all.push(hookProblem("wiring_changed", "the hook is listed, but not wired yet", SYNC));
    return { host: name, title, wired: true, enforcing: !all.some(({ blocking }) => blocking), problems: all };
  });
  return { problems, hosts: await Promise.all(hosts) };
}
