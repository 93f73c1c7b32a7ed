import type { ProjectFiles } from "../base/project-files.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Policy } from "../ir/policy.ts";
import type { Rule } from "../ir/rule.ts";
import type { HostName } from "../ir/settings.ts";
import type { HostSetup } from "./host-setup.ts";

export interface Enforcement {
  /**
   * `exact`: the host objects to the same plain commands as the rule. `partial`: to some of them. `stricter`: to more,
   * or more severely, in a way that the reason declares. `hook`: only `policy hook` enforces it. `advisory`: nothing does.
   */
  readonly level: "exact" | "partial" | "stricter" | "hook" | "advisory";
  readonly reason: string;
}

export const OBSERVED: Enforcement = { level: "advisory", reason: "under `mode: observe` it is only logged" };

/** An item that we add to a list in a host's JSON settings. The rest of that file is the user's. */
export interface HostEntry {
  /** The keys that lead to the list. If empty, `value` holds properties that the file must have, such as its `version`. */
  readonly at: readonly string[];
  readonly value: unknown;
}

export type Output =
  /** A file that is generated whole. Its extension decides how `meansTheSame` compares it. */
  | { readonly kind: "file"; readonly path: string; readonly text: string }
  /** Our block in an instruction file, with its markers. */
  | { readonly kind: "block"; readonly path: string; readonly text: string }
  | { readonly kind: "entries"; readonly path: string; readonly entries: readonly HostEntry[] };

export interface Emission {
  readonly outputs: readonly Output[];
  /** Defined for every active rule but the built-in ones. */
  readonly enforcementOf: (rule: Rule) => Enforcement;
}

export interface Target {
  readonly name: string;
  /** The limits that apply to every rule of this target. `list` shows them once. */
  readonly caveat: string;
  /** `policy` includes the built-in layer, which no target writes out. */
  emit(policy: Policy): Emission;
  /** Reports the project's files and settings that would keep the output from taking effect. */
  inspect?(files: ProjectFiles, policy: Policy): Diagnostic[];
}

/** How `policy hook` is wired into a host, for the `hooks` setting. */
export interface HookWiring {
  readonly host: HostName;
  /** What a person must do once before the host runs the hook. */
  readonly trustStep: string;
  /** What the hook cannot do on this host. `list` shows it. */
  readonly caveat?: string;
  emit(policy: Policy): readonly Output[];
  inspect?(files: ProjectFiles, policy: Policy): Diagnostic[];
}

/** The part of a host that runs in the compiler. */
export interface HostBackEnd {
  /** Absent for a host that gets no native rules. */
  readonly target?: Target;
  readonly wiring: HookWiring;
  readonly setup?: HostSetup;
}
