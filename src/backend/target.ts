import type { ProjectFiles } from "../base/project-files.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Policy } from "../ir/policy.ts";
import type { Rule } from "../ir/rule.ts";
import type { HostName } from "../ir/settings.ts";

export interface Enforcement {
  /**
   * `exact`: the host objects to the same plain commands as the rule. `partial`: to some of them. `stricter`: to more,
   * or more severely, in a way that the reason declares. `hook`: only `policy hook` enforces it. `advisory`: nothing does.
   */
  readonly level: "exact" | "partial" | "stricter" | "hook" | "advisory";
  readonly reason: string;
}

export const OBSERVED: Enforcement = { level: "advisory", reason: "under `mode: observe` it is only logged" };

/** An item that we add to a list in a host's JSON file, which is otherwise the user's. */
export interface HostEntry {
  /** The keys that lead to the list. */
  readonly at: readonly string[];
  readonly value: unknown;
}

export type Output =
  /** A file that is wholly ours. Its extension says how to tell a restyled copy from a changed one. */
  | { readonly kind: "file"; readonly path: string; readonly text: string }
  /** Our block in an instruction file, with its markers. */
  | { readonly kind: "block"; readonly path: string; readonly text: string }
  | { readonly kind: "entries"; readonly path: string; readonly entries: readonly HostEntry[] };

export interface Emission {
  readonly outputs: readonly Output[];
  /** Answers for every rule in force but the built-in ones. */
  readonly enforcementOf: (rule: Rule) => Enforcement;
}

export interface Target {
  readonly name: string;
  /** What leaks past it whatever the rule. It is said once, and not for each rule. */
  readonly caveat: string;
  /** The policy holds the built-in layer too, which no target writes out. */
  emit(policy: Policy): Emission;
  /** Warns of what, in the project as it is, would keep the output from taking effect. */
  inspect?(files: ProjectFiles, policy: Policy): Diagnostic[];
}

/** How `policy hook` is wired into a host, for the `hooks` setting. */
export interface HookWiring {
  readonly host: HostName;
  /** What a person must do once before the host runs it. */
  readonly trustStep: string;
  emit(policy: Policy): readonly Output[];
  inspect?(files: ProjectFiles, policy: Policy): Diagnostic[];
}

/** The part of a host that runs in the compiler. */
export interface HostBackEnd {
  /** Absent for a host that gets no native rules. */
  readonly target?: Target;
  readonly wiring: HookWiring;
}
