import { BACK_END } from "../../targets/back-end.ts";
import { isChanged } from "../base/project-files.ts";
import type { Compilation } from "../compile.ts";
import { isAdopted } from "../instructions/adoption/candidates.ts";
import { isLocalLayer } from "../ir/layer.ts";
import { activeRules } from "../ir/policy.ts";
import type { Rule } from "../ir/rule.ts";
import { type HostName, HOST_NAMES, mergeSettings, type Mode } from "../ir/settings.ts";

/** How many of the policy's non-`allow` rules a host enforces. */
export interface HostCoverage {
  readonly host: HostName;
  readonly hook: boolean;
  /** Why the hook will not run, although it is wired. */
  readonly obstacle?: string;
  readonly binding: number;
  readonly partly_binding: number;
  /** What a person must do before the hook runs, where this run wires it. */
  readonly trust_step?: string;
}

/** The counts that `compile` prints. The first four count sentences. */
export interface CompileSummary {
  readonly adopted: number;
  readonly awaiting_adoption: number;
  readonly doubtful: number;
  readonly advice_only: number;
  readonly rules: number;
  readonly objecting_rules: number;
  readonly mode: Mode;
  readonly hosts: readonly HostCoverage[];
}

function sentenceCount(rules: readonly Rule[]): number {
  return new Set(rules.filter(isAdopted).map(({ source }) => `${source.file} ${source.digest}`)).size;
}

export function summaryOf(compilation: Compilation): CompileSummary {
  const { document, candidates, doubtful, unrecognized, generated, plan } = compilation;
  const { policy } = document;
  const rules = activeRules(policy).filter(({ layer }) => !isLocalLayer(layer));
  const objecting = rules.filter(({ action }) => action !== "allow");
  const { hooks, targets, mode } = mergeSettings(policy.layers);
  const changed = new Set(plan?.changes.filter(isChanged).map(({ path }) => path));
  const coverageOf = (host: HostName): HostCoverage => {
    const emission = generated?.emissions.find(({ target }) => target.name === host);
    const wiring = generated?.wirings.find((each) => each.host === host);
    const hook = hooks.includes(host) && wiring?.obstacle === undefined;
    const levels = hook ? [] : objecting.map((rule) => emission?.enforcementOf(rule).level);
    return {
      host,
      hook,
      obstacle: wiring?.obstacle,
      binding:
        hook && mode === "enforce"
          ? objecting.length
          : levels.filter((level) => level === "exact" || level === "stricter").length,
      partly_binding: levels.filter((level) => level === "partial").length,
      trust_step: wiring?.paths.some((path) => changed.has(path)) ? wiring.trustStep : undefined,
    };
  };
  // Nothing is known about a target that `--target` left out of this run.
  const isKnown = (host: HostName): boolean =>
    !targets.includes(host) || generated?.emissions.some(({ target }) => target.name === host) === true;
  // A host that has no native rules is listed once it is wired.
  const isListed = (host: HostName): boolean =>
    hooks.includes(host) || BACK_END.targets.some(({ name }) => name === host);
  return {
    adopted: sentenceCount(rules),
    awaiting_adoption: sentenceCount(candidates.map(({ rule }) => rule)),
    doubtful: sentenceCount(doubtful.map(({ rule }) => rule)),
    advice_only: new Set(unrecognized.map(({ sentence }) => sentence.span)).size,
    rules: rules.length,
    objecting_rules: objecting.length,
    mode,
    hosts: HOST_NAMES.filter((host) => isListed(host) && isKnown(host)).map(coverageOf),
  };
}
