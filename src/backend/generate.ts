import { unique } from "../base/collections.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { PolicyDocument } from "../ir/document.ts";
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

export interface Generated {
  readonly outputs: readonly Output[];
  readonly emissions: readonly (Emission & { readonly target: Target })[];
  readonly wirings: readonly (HookWiring & { readonly paths: readonly string[] })[];
  /** Looks for what would keep the outputs from taking effect, in the project once they are written. */
  inspect(files: ProjectFiles): Diagnostic[];
}

/** Runs the targets and hooks that the policy asks for, or else those in `only`, each with its host's hook. */
export function generate(policy: Policy, backEnd: BackEnd, only: readonly string[] = []): Generated {
  const settings = mergeSettings(policy.layers);
  const names = only.length > 0 ? only : settings.targets;
  const hosts = settings.hooks.filter((host) => only.length === 0 || only.includes(host));
  const targets = backEnd.targets.filter(({ name }) => names.includes(name));
  const emissions = targets.map((target) => ({ ...target.emit(policy), target }));
  const wired = backEnd.wirings
    .filter(({ host }) => hosts.includes(host))
    .map((wiring) => ({ wiring, outputs: wiring.emit(policy) }));
  return {
    outputs: [...emissions, ...wired].flatMap(({ outputs }) => outputs),
    emissions,
    wirings: wired.map(({ wiring, outputs }) => ({ ...wiring, paths: unique(outputs.map(({ path }) => path)) })),
    inspect: (files) =>
      [...targets, ...wired.map(({ wiring }) => wiring)].flatMap((each) => each.inspect?.(files, policy) ?? []),
  };
}
