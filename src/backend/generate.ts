import { unique } from "../base/collections.ts";
import { folderName } from "../base/paths.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import type { PolicyDocument } from "../ir/document.ts";
import { POLICY_DOCUMENT } from "../ir/files.ts";
import type { Policy } from "../ir/policy.ts";
import type { Rule } from "../ir/rule.ts";
import { mergeSettings } from "../ir/settings.ts";
import type { Emission, HookWiring, Output, Target } from "./target.ts";

/** All that can be generated. */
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

/** Runs the targets and hooks that the policy asks for, or else those in `only`, each with its host's hook. */
export function generate(
  policy: Policy,
  backEnd: BackEnd,
  files: ProjectFiles,
  only: readonly string[] = [],
): Generated {
  const settings = mergeSettings(policy.layers);
  const names = only.length > 0 ? only : settings.targets;
  const hosts = settings.hooks.filter((host) => only.length === 0 || only.includes(host));
  // A nested project tells its own rules in its own block.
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
