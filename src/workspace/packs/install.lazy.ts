import { diffPolicies, type PolicyDiff } from "../../analysis/diff/diff-policies.ts";
import { unique } from "../../base/collections.ts";
import { badArguments, UserError } from "../../base/errors.ts";
import { baseName, pathWithin } from "../../base/paths.ts";
import { changeOf, type FileChange, filesAfter, type ProjectFiles } from "../../base/project-files.ts";
import { type SourceFile, sourceFile } from "../../base/source.ts";
import { quoted } from "../../base/text.ts";
import { whyUnreadable } from "../../diagnostics/unreadable.ts";
import { readPolicyFile } from "../../frontend/layers/policy-file.ts";
import {
  installedSources,
  isAsPinned,
  isPackFolder,
  lockText,
  packDigest,
  policiesOfPack,
  readPins,
  verifyPack,
} from "../../frontend/packs.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { PACKS_FOLDER, PACKS_LOCK, POLICY_FILE } from "../../ir/files.ts";
import type { Pin } from "../../ir/pin.ts";
import type { Policy } from "../../ir/policy.ts";
import type { CompileReport } from "../compile-report.ts";
import { readSources } from "../read-sources.ts";
import { type Progress, syncProject, type SyncSettings } from "../sync-project.ts";
import { type FetchedPack, fetchPack, newestRef, recordedSource, typedSource } from "./fetch.ts";

export interface Installation extends CompileReport {
  /** Those that were installed, restored or removed. */
  readonly packs: readonly Pin[];
}

/** Returns undefined for an invalid lock file, which the compilation then reports. */
function pinsIn(files: ProjectFiles): readonly Pin[] | undefined {
  const file = files.read(PACKS_LOCK);
  const read = file && !file.error ? readPins(file) : undefined;
  return file?.error || read?.diagnostics.length ? undefined : (read?.value ?? []);
}

function fileChange(files: ProjectFiles, path: string, after: string | undefined): FileChange {
  const present = files.read(path);
  if (present?.error) throw new UserError("invalid_pack", `${path}: ${whyUnreadable(present).message}`);
  return changeOf(path, present, after);
}

function lockChange(files: ProjectFiles, pins: readonly Pin[]): FileChange {
  return fileChange(files, PACKS_LOCK, pins.length > 0 ? lockText(pins) : undefined);
}

/** The changes that leave exactly `policies` in a pack's folder. */
function folderChanges(files: ProjectFiles, pin: Pin, policies: FetchedPack["policies"] = new Map()): FileChange[] {
  const paths = unique([
    ...policiesOfPack(pin, files),
    ...Array.from(policies.keys(), (each) => `${pin.path}/${each}`),
  ]);
  return paths.map((path) => fileChange(files, path, policies.get(pathWithin(pin.path, path) ?? "")));
}

function sourcesOf({ policies }: FetchedPack): SourceFile[] {
  return Array.from(policies, ([path, text]) => sourceFile(path, text));
}

function identityOf(pack: FetchedPack, location: string): Pick<Pin, "name" | "version"> {
  const top = sourcesOf(pack).find(({ path }) => path === POLICY_FILE);
  const { name, version } = (top && readPolicyFile(top, () => "pack/new").value.layers[0]?.layer.settings) ?? {};
  const fromLocation = baseName(location.replace(/[\\:]/g, "/").replace(/(?:\/?\.git)?\/*$/, ""));
  return { name: [name, fromLocation].find((each) => each && /^\w[\w.-]*$/.test(each)) ?? "pack", version };
}

function pinOf(pack: FetchedPack, { name, version, source, ref, path }: Omit<Pin, "commit" | "digest">): Pin {
  return { name, version, source, ref, commit: pack.commit, path, digest: packDigest(sourcesOf(pack)) };
}

function checkDestination(files: ProjectFiles, pin: Pin, pins: readonly Pin[]): void {
  const isAround = ({ path }: Pin): boolean => (pathWithin(path, pin.path) ?? pathWithin(pin.path, path)) !== undefined;
  const holder = pins.find((each) => each.source !== pin.source && (each.name === pin.name || isAround(each)));
  if (holder) {
    const remedy = quoted(`policy install --remove ${holder.name}`);
    throw new UserError("pack_exists", `the pack from ${quoted(holder.source)} is in the way; run ${remedy} first`);
  }
  if (!pins.some(({ path }) => path === pin.path) && policiesOfPack(pin, files).length > 0) {
    throw new UserError(
      "pack_exists",
      `${quoted(pin.path)} holds a policy that was not installed; choose another --dest`,
    );
  }
}

/** Installs a pack, or moves an installed one to another commit. `destination` is relative to the project. */
export async function installPack(
  { root, cwd }: { readonly root: string; readonly cwd: string },
  typed: string,
  destination: string | undefined,
  { onPhase }: Progress,
): Promise<Installation> {
  const from = typedSource(root, cwd, typed);
  onPhase?.("Fetching the pack");
  const pack = fetchPack(from);
  const { name, version } = identityOf(pack, from.location);
  const { source, ref } = from;
  const pinnedAt = pinsIn(projectFilesAt(root))?.find((each) => each.source === source)?.path;
  const path =
    destination === undefined && pinnedAt ? pinnedAt : [destination ?? PACKS_FOLDER, name].filter(Boolean).join("/");
  if (!isPackFolder(path)) throw badArguments(`a pack cannot be kept in ${quoted(path)}`);
  const pin = pinOf(pack, { name, version, source, ref, path });

  const edit = (files: ProjectFiles): FileChange[] => {
    const pins = pinsIn(files);
    if (!pins) return [];
    checkDestination(files, pin, pins);
    const moved = pins.filter((each) => each.source === source && each.path !== path);
    const others = pins.filter((each) => each.source !== source);
    return [
      lockChange(files, [...others, pin]),
      ...moved.flatMap((each) => folderChanges(files, each)),
      ...folderChanges(files, pin, pack.policies),
    ];
  };
  return { ...(await syncProject(root, { edit, runsPackTests: true, onPhase })), packs: [pin] };
}

/** Fetches each pinned pack that is missing or was edited, and replaces the digests that version 0.1 wrote. */
export async function restorePacks(root: string, { onPhase }: Progress): Promise<Installation> {
  const present = projectFilesAt(root);
  const broken = pinsIn(present)?.filter((pin) => verifyPack(pin, present).length > 0) ?? [];
  const fetched = broken.map((pin) => {
    onPhase?.("Fetching the packs");
    const pack = fetchPack({ ...recordedSource(root, pin.source), ref: pin.commit });
    if (isAsPinned(pin, sourcesOf(pack))) return { pin, pack };
    throw new UserError(
      "invalid_pack",
      `${quoted(pin.source)} no longer gives what is pinned; install it anew to take the change`,
    );
  });
  const edit = (files: ProjectFiles): FileChange[] => {
    const restored = fetched.flatMap(({ pin, pack }) => folderChanges(files, pin, pack.policies));
    const [pins, after] = [pinsIn(files) ?? [], filesAfter(files, restored)];
    const renewed = pins.map((pin) => {
      const policies = installedSources(pin, after);
      return isAsPinned(pin, policies) ? { ...pin, digest: packDigest(policies) } : pin;
    });
    return lockText(renewed) === lockText(pins) ? restored : [...restored, lockChange(files, renewed)];
  };
  return { ...(await syncProject(root, { edit, onPhase })), packs: broken };
}

export interface Update extends Installation {
  /** What the update permits and forbids. Undefined after an error. */
  readonly diff?: PolicyDiff;
}

/** Moves each pack to the newest commit of its branch, or to its newest version tag. With `check` it writes nothing. */
export async function updatePacks(
  root: string,
  { check, onPhase }: Pick<SyncSettings, "check" | "onPhase">,
): Promise<Update> {
  const updates = (pinsIn(projectFilesAt(root)) ?? []).flatMap((old) => {
    onPhase?.("Fetching the packs");
    const from = recordedSource(root, old.source);
    const ref = newestRef({ ...from, ref: old.ref });
    const pack = fetchPack({ ...from, ref });
    if (pack.commit === old.commit && isAsPinned(old, sourcesOf(pack))) return [];
    const { version } = identityOf(pack, from.location);
    return { pack, pin: pinOf(pack, { ...old, version, ref }) };
  });
  const edit = (files: ProjectFiles): FileChange[] => {
    const pins = pinsIn(files)?.map((old) => updates.find(({ pin }) => pin.path === old.path)?.pin ?? old);
    if (!pins || updates.length === 0) return [];
    return [lockChange(files, pins), ...updates.flatMap(({ pin, pack }) => folderChanges(files, pin, pack.policies))];
  };
  const before = readSources(root).policy;
  let after: Policy | undefined;
  const amend: SyncSettings["amend"] = ({ document }) => {
    after = document.policy;
    return document;
  };
  const outcome = await syncProject(root, { edit, amend, check, runsPackTests: true, onPhase });
  return { ...outcome, packs: updates.map(({ pin }) => pin), diff: before && after && diffPolicies(before, after) };
}

export async function removePack(root: string, name: string, { onPhase }: Progress): Promise<Installation> {
  let packs: Pin[] = [];
  const edit = (files: ProjectFiles): FileChange[] => {
    const pins = pinsIn(files);
    if (!pins) return [];
    packs = pins.filter((pin) => pin.name === name);
    if (packs.length === 0)
      throw new UserError("unknown_pack", `no pack named ${quoted(name)} is pinned in ${PACKS_LOCK}`);
    const others = pins.filter((pin) => pin.name !== name);
    return [...packs.flatMap((pin) => folderChanges(files, pin)), lockChange(files, others)];
  };
  const outcome = await syncProject(root, { edit, onPhase });
  return { ...outcome, packs };
}
