import { isDeepStrictEqual } from "node:util";
import { BACK_END } from "../../../targets/back-end.ts";
import { type SettingChange, settingChange } from "../../analysis/diff/change.ts";
import { diffPolicies, type PolicyDiff } from "../../analysis/diff/diff-policies.ts";
import { hookObstacles } from "../../backend/delivery.ts";
import { withErrorPrefix } from "../../base/errors.ts";
import type { ProjectFiles } from "../../base/project-files.ts";
import { quoted } from "../../base/text.ts";
import { hooksDisabled } from "../../diagnostics/catalogue/hosts.ts";
import type { PlacedDiagnostic } from "../../diagnostics/place.ts";
import { bytesAt, mergeBaseWith } from "../../io/changed-paths.ts";
import { commitAt, git } from "../../io/git.lazy.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { renamesIn } from "../../io/repository.ts";
import { savedFile } from "../../io/read-text.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import type { Policy } from "../../ir/policy.ts";
import { mergeSettings } from "../../ir/settings.ts";
import { readSources } from "../read-sources.ts";
import { readStoredPolicy } from "../load/stored-policy.ts";

export interface PolicyComparison {
  /** Whether there is a policy.yaml at the ref. Without one, the whole policy is new. */
  readonly hadPolicy: boolean;
  /** Undefined if the sources have an error. */
  readonly diff?: PolicyDiff;
  readonly diagnostics: readonly PlacedDiagnostic[];
}

/** Undefined before the first commit. */
function baseOf(root: string, ref: string): string | undefined {
  git(root, ["rev-parse", "--git-dir"]);
  const isBeforeFirstCommit = ref === "HEAD" && commitAt(root, ref) === undefined;
  return isBeforeFirstCommit ? undefined : mergeBaseWith(root, ref);
}

/** The settings in `files` that keep a wired host from running the hook, each as a change from no setting. */
function hookSwitches(files: ProjectFiles, policy: Policy): SettingChange[] {
  const { hooks } = mergeSettings(policy.layers);
  return BACK_END.wirings
    .filter(({ host }) => hooks.includes(host))
    .flatMap((wiring) =>
      hookObstacles(wiring, files, policy).map(({ code, message, labels }) => {
        const file = labels[0]?.span.file ?? "";
        const setting = code === hooksDisabled.code ? /`(.+?)`/.exec(message)?.[1] : undefined;
        return settingChange(setting ?? file, null, `${wiring.host} runs no hook (${setting ? file : message})`);
      }),
    );
}

/** Adds the hooks that a host's settings switch off or on. A file that git ignores is one person's, and does not count. */
function withHookSwitches(
  diff: PolicyDiff,
  files: ProjectFiles,
  bytesAtBase: (path: string) => Buffer | undefined,
  old: Policy,
  now: Policy,
): PolicyDiff {
  const shared = new Set(files.list());
  const readAtBase: ProjectFiles["read"] = (path) => {
    const bytes = bytesAtBase(path);
    return bytes && savedFile(path, bytes);
  };
  const before = hookSwitches({ ...files, read: readAtBase }, old);
  const after = hookSwitches({ ...files, read: (path) => (shared.has(path) ? files.read(path) : undefined) }, now);
  const onlyIn = (some: SettingChange[], others: SettingChange[]): SettingChange[] =>
    some.filter((change) => !others.some((other) => isDeepStrictEqual(change, other)));
  const switchedOn = onlyIn(before, after).map(({ setting, after: value }) => settingChange(setting, value, null));
  return {
    ...diff,
    loosened: [...diff.loosened, ...onlyIn(after, before)],
    tightened: [...diff.tightened, ...switchedOn],
  };
}

/** Compares what the sources give now with the policy.yaml at the merge base of HEAD and a git ref. */
export function comparePolicy(root: string, ref: string): PolicyComparison {
  const base = baseOf(root, ref);
  const bytesAtBase = (path: string): Buffer | undefined =>
    base === undefined ? undefined : bytesAt(root, base, path);
  const document = bytesAtBase(POLICY_DOCUMENT);
  const old = withErrorPrefix(`at ${quoted(ref)}`, () => readStoredPolicy(document));
  const files = projectFilesAt(root);
  const { policy, diagnostics } = readSources(root, files);
  const moves = base === undefined ? [] : renamesIn(root, base);
  const diff =
    policy && withHookSwitches(diffPolicies(old, policy, files.list(), moves), files, bytesAtBase, old, policy);
  return { hadPolicy: document !== undefined, diff, diagnostics };
}
