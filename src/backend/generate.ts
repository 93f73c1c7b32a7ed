import { unique } from "../base/collections.ts";
import { LIMITS } from "../base/limits.ts";
import { baseName, folderName } from "../base/paths.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import { limitExceeded } from "../diagnostics/catalogue/files.ts";
import { type Checked, startOf } from "../diagnostics/diagnostic.ts";
import type { PolicyDocument } from "../ir/document.ts";
import { CANDIDATES, GITIGNORE, GITIGNORE_TEXT, LAUNCHER, POLICY_DOCUMENT } from "../ir/files.ts";
import type { Policy } from "../ir/policy.ts";
import type { Rule } from "../ir/rule.ts";
import { mergeSettings } from "../ir/settings.ts";
import type { Emission, HookWiring, Output, Target } from "./target.ts";

/** Every target and hook wiring, and the writers of our own YAML files. */
export interface BackEnd {
  readonly writeDocument: (document: PolicyDocument) => string;
  readonly writeCandidates: (rules: readonly Rule[], sources: readonly string[]) => string;
  readonly targets: readonly Target[];
  readonly wirings: readonly HookWiring[];
}

export interface GeneratedWiring extends HookWiring {
  readonly paths: readonly string[];
  /** Why the host will not run the hook, if it will not. */
  readonly obstacle?: string;
}

export interface Generated {
  readonly outputs: readonly Output[];
  readonly emissions: readonly (Emission & { readonly target: Target })[];
  readonly wirings: readonly GeneratedWiring[];
}

/**
 * Runs the targets and wirings that the policy asks for. If `only` has names, it runs those targets and their hosts'
 * wirings.
 */
export function generate(
  policy: Policy,
  backEnd: BackEnd,
  files: ProjectFiles,
  only: readonly string[] = [],
): Generated {
  const settings = mergeSettings(policy.layers);
  const names = only.length > 0 ? only : settings.targets;
  const hosts = settings.hooks.filter((host) => only.length === 0 || only.includes(host));
  // A nested project generates its own AGENTS.md block.
  const isOurs = ({ kind, path }: Output): boolean =>
    kind !== "block" || folderName(path) === "" || !files.has(`${folderName(path)}/${POLICY_DOCUMENT}`);
  const emissions = backEnd.targets
    .filter(({ name }) => names.includes(name))
    .map((target) => {
      const { outputs, enforcementOf } = target.emit(policy);
      return { outputs: outputs.filter(isOurs), enforcementOf, target };
    });
  const wired = backEnd.wirings
    .filter(({ host }) => hosts.includes(host))
    .map((wiring) => ({ wiring, outputs: wiring.emit(policy) }));
  return {
    outputs: [...emissions, ...wired].flatMap(({ outputs }) => outputs),
    emissions,
    wirings: wired.map(({ wiring, outputs }) => ({ ...wiring, paths: unique(outputs.map(({ path }) => path)) })),
  };
}

/** An existing .gitignore is kept, since a person may have added to it. One that hides the launcher gains a line. */
function gitignoreFor(destination: ProjectFiles, policy: Policy): Record<string, string> {
  const present = destination.read(GITIGNORE);
  if (!present) return { [GITIGNORE]: GITIGNORE_TEXT };
  const [lines, exception] = [present.text?.split("\n") ?? [], `!/${baseName(LAUNCHER)}`];
  const isHidden = mergeSettings(policy.layers).hooks.length > 0 && lines.includes("/*") && !lines.includes(exception);
  return isHidden ? { [GITIGNORE]: `${lines.join("\n").trimEnd()}\n${exception}\n` } : {};
}

/** The text of each file in .agentkit, by its path. */
export function storedFiles(
  destination: ProjectFiles,
  backEnd: BackEnd,
  document: PolicyDocument,
  candidates?: { readonly rules: readonly Rule[]; readonly sources: readonly string[] },
): Checked<Record<string, string>> {
  const text = backEnd.writeDocument(document);
  const value = {
    ...gitignoreFor(destination, document.policy),
    [POLICY_DOCUMENT]: text,
    ...(candidates && { [CANDIDATES]: backEnd.writeCandidates(candidates.rules, candidates.sources) }),
  };
  const isReadable = new TextEncoder().encode(text).length <= LIMITS.sourceBytes;
  return { value, diagnostics: isReadable ? [] : [limitExceeded({ limit: "document" }, startOf(POLICY_DOCUMENT))] };
}
