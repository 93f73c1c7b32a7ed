import { BACK_END } from "../../targets/back-end.ts";
import { findConflicts } from "../analysis/conflicts.ts";
import { runTests } from "../analysis/run-tests.ts";
import { badArguments, isUserError, UserError } from "../base/errors.ts";
import { composeChanges, type FileChange, filesAfter, type ProjectFiles } from "../base/project-files.ts";
import { joined, quoted } from "../base/text.ts";
import { type Compilation, compile, type CompileSettings } from "../compile.ts";
import { sourceChanged } from "../diagnostics/catalogue/drift.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { readCache, writeCache } from "../io/cache.ts";
import { projectFilesAt } from "../io/project-files.ts";
import { POLICY_DOCUMENT } from "../ir/files.ts";
import { isLocalLayer, isPackLayer } from "../ir/layer.ts";
import { declaringFiles, type Policy } from "../ir/policy.ts";
import { type CompileReport, compileReportOf } from "./compile-report.ts";
import { packPolicy } from "./load/packed-policy.ts";
import { cacheKeyOf, localPolicies } from "./load/policy-bytes.ts";
import { withLocalLayers } from "./load/stored-policy.ts";
import { unsyncedKey } from "./load/unsynced.ts";
import { resolveMerge } from "./resolve-merge.ts";
import { planAndWrite } from "./write-plan.ts";

/** Caches `compiled`, the conflict-free policy in `document`, so that the next decision need not parse that file. */
function warmCache(root: string, compiled: Policy, document: Buffer): void {
  const synced = unsyncedKey(root, document, declaringFiles(compiled));
  if (!readCache(synced)) writeCache(synced, Buffer.from("[]"));
  try {
    const bytes = { document, local: localPolicies() };
    const key = cacheKeyOf(root, bytes);
    if (readCache(key)) return;
    const policy = withLocalLayers(compiled, bytes.local);
    const local = { ...policy, rules: policy.rules.filter(({ layer }) => isLocalLayer(layer)) };
    writeCache(key, packPolicy(policy, findConflicts(local)));
  } catch (error) {
    // A broken personal or `org` policy is no error of the project. The next decision reports it.
    if (!isUserError(error)) throw error;
  }
}

export type Progress = Pick<CompileSettings, "onPhase">;

export interface SyncSettings extends Omit<CompileSettings, "destination"> {
  /** An absolute folder for the outputs, in place of the project. */
  readonly out?: string;
  /** Writes nothing. */
  readonly check?: boolean;
  /** Changes to the sources, which are made only if the project then compiles. */
  readonly edit?: (files: ProjectFiles) => readonly FileChange[];
  /** Counts a failing test of a pack as an error. */
  readonly runsPackTests?: boolean;
}

/** Throws unless the project has each of the files that a user has named. */
export function requireFiles(files: ProjectFiles, paths: readonly string[]): void {
  const absent = paths.find((path) => !files.read(path));
  if (absent !== undefined) throw new UserError("no_such_file", `there is no file ${quoted(absent)} in the project`);
}

function checkSettings(files: ProjectFiles, { sources = [], targets = [] }: SyncSettings): void {
  const names = BACK_END.targets.map(({ name }) => name);
  const unknown = targets.find((target) => !names.includes(target));
  if (unknown !== undefined) {
    throw badArguments(`there is no target ${quoted(unknown)}; it can be ${joined(names.map(quoted), "or")}`);
  }
  requireFiles(files, sources);
}

/** Drops the drift reports for rewordings that this sync has just accepted. */
function withRewordingsTaken(compilation: Compilation): Compilation {
  const taken = new Set(compilation.stale.flatMap(({ remedy, now }) => (remedy === "sync" ? [now?.span] : [])));
  const isTaken = ({ code, labels }: Diagnostic): boolean => code === sourceChanged.code && taken.has(labels[0]?.span);
  return {
    ...compilation,
    stale: compilation.stale.filter(({ remedy }) => remedy !== "sync"),
    diagnostics: compilation.diagnostics.filter((diagnostic) => !isTaken(diagnostic)),
  };
}

async function compileAt(root: string, settings: SyncSettings): Promise<Compilation & { files: ProjectFiles }> {
  const onDisk = projectFilesAt(root);
  checkSettings(onDisk, settings);
  const resolved = settings.out === undefined ? resolveMerge(onDisk) : [];
  const edits = composeChanges(resolved, settings.edit?.(filesAfter(onDisk, resolved)) ?? []);
  const files = filesAfter(onDisk, edits);
  const destination = settings.out === undefined ? files : projectFilesAt(settings.out);
  const compilation = compile(files, BACK_END, { ...settings, destination });
  const { plan, document, tests, diagnostics } = compilation;
  const packTests = plan && settings.runsPackTests ? tests.filter(({ layer }) => isPackLayer(layer)) : [];
  const failures = packTests.length > 0 ? runTests(document.policy, packTests).failures : [];
  if (failures.length > 0)
    return { ...compilation, files, plan: undefined, diagnostics: [...diagnostics, ...failures] };
  return { ...compilation, files, plan: plan && { ...plan, changes: composeChanges(edits, plan.changes) } };
}

/** Compiles the project at `root`, and brings its files up to date. After any error it writes nothing. */
export async function syncProject(root: string, settings: SyncSettings): Promise<CompileReport> {
  const planned = (): ReturnType<typeof compileAt> => compileAt(root, settings);
  const { files, ...compilation } = await (settings.check ? planned() : planAndWrite(settings.out ?? root, planned));
  const document = compilation.plan?.changes.find(({ path }) => path === POLICY_DOCUMENT)?.after;
  if (settings.check || document === undefined) return compileReportOf(compilation, files);
  if (settings.out === undefined) warmCache(root, compilation.document.policy, Buffer.from(document));
  return compileReportOf(withRewordingsTaken(compilation), files);
}
