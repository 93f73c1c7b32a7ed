import { HOST_INFO } from "../../targets/host-info.ts";
import { type Action, mostSevere } from "./action.ts";
import { isLocalLayer, isOrgLayer, isPackLayer, PROJECT } from "./layer.ts";
import type { Layer } from "./policy.ts";

export const HOST_NAMES = HOST_INFO.map(({ name }) => name);
export type HostName = (typeof HOST_NAMES)[number];

/** Under `observe` the project's rules are logged, and only the local layers bind. */
export type Mode = "enforce" | "observe";

export type PresetName = "git" | "filesystem" | "secrets" | "databases" | "cloud" | "kubernetes" | "publishing";

export interface Budget {
  readonly per_conversation_usd?: number;
  readonly per_day_usd?: number;
}

/** US dollars for a million tokens. A cache rate that is left out is the input rate. */
export interface Price {
  readonly input_mtok: number;
  readonly output_mtok: number;
  readonly cache_read_mtok?: number;
  readonly cache_write_mtok?: number;
}

export interface Waiver {
  readonly rule: string;
  readonly reason: string;
}

/** Waives the findings of `policy scan` that agree with every field given. */
export interface SecretWaiver {
  readonly path?: string;
  readonly fingerprint?: string;
  readonly reason: string;
}

/** What one layer sets, under the keys that its author writes. */
export interface LayerSettings {
  readonly name?: string;
  readonly version?: string;
  readonly description?: string;
  readonly min_version?: string;
  readonly check_commands?: Readonly<Record<string, readonly string[]>>;
  readonly bypass?: boolean;
  readonly unresolved?: Exclude<Action, "rewrite">;
  readonly disabled_tools?: readonly string[];
  readonly blocked_commands?: readonly string[];
  readonly ask_permission?: boolean;
  readonly budget?: Budget;
  readonly prices?: Readonly<Record<string, Price>>;
  /** It counts in the project layer and in packs. */
  readonly hooks?: readonly HostName[];
  // The rest count in the project layer alone.
  readonly mode?: Mode;
  readonly presets?: readonly PresetName[];
  readonly targets?: readonly string[];
  readonly hooks_required?: boolean;
  readonly sources?: readonly string[];
  readonly exclude?: readonly string[];
  readonly waive?: readonly Waiver[];
  readonly waive_secrets?: readonly SecretWaiver[];
  readonly checkpoints?: boolean;
}

/** What is in force once all layers are merged. */
export interface Settings {
  readonly mode: Mode;
  readonly bypass: boolean;
  readonly unresolved: Action;
  /** What the local layers ask for `unresolved`, which is all that binds under `mode: observe`. */
  readonly localUnresolved: Action;
  /** What the `org` layer asks for `unresolved`, which is all that binds under the bypass. */
  readonly orgUnresolved: Action;
  /** The lowest caps of any layer. */
  readonly budget: Budget;
  /** The lowest caps of the personal and `org` layers, which also hold for all the person's projects together. */
  readonly personalBudget?: Budget;
  readonly prices: Readonly<Record<string, Price>>;
  readonly targets: readonly string[];
  readonly hooks: readonly HostName[];
  readonly hooksRequired: boolean;
  readonly waive: readonly Waiver[];
  readonly waiveSecrets: readonly SecretWaiver[];
  readonly checkpoints: boolean;
}

const DEFAULT_TARGETS = ["codex", "guardian", "agents-md"];

function lowest(caps: readonly (number | undefined)[]): number | undefined {
  const set = caps.filter((cap) => cap !== undefined);
  return set.length === 0 ? undefined : Math.min(...set);
}

function lowestCaps(all: readonly LayerSettings[]): Budget {
  return {
    per_conversation_usd: lowest(all.map(({ budget }) => budget?.per_conversation_usd)),
    per_day_usd: lowest(all.map(({ budget }) => budget?.per_day_usd)),
  };
}

function highestPrices(all: readonly LayerSettings[]): Record<string, Price> {
  const total = ({ input_mtok, output_mtok }: Price): number => input_mtok + output_mtok;
  const entries = all.flatMap(({ prices = {} }) => Object.entries(prices));
  return Object.fromEntries(entries.toSorted(([, a], [, b]) => total(a) - total(b)));
}

/** Only the project can relax a default; every other layer can only tighten. */
export function mergeSettings(layers: readonly Layer[]): Settings {
  const all = layers.map(({ settings }) => settings);
  const project = layers.find(({ name }) => name === PROJECT)?.settings ?? {};
  const wired = layers.flatMap(({ name, settings }) =>
    name === PROJECT || isPackLayer(name) ? (settings.hooks ?? []) : [],
  );
  const settingsOf = (isWanted: (layer: string) => boolean): LayerSettings[] =>
    layers.flatMap(({ name, settings }) => (isWanted(name) ? settings : []));
  const unresolvedIn = (some: readonly LayerSettings[]): Action =>
    mostSevere(["allow", ...some.map(({ unresolved }) => unresolved ?? "allow")]);
  const local = settingsOf(isLocalLayer);
  return {
    mode: project.mode ?? "enforce",
    bypass: all.every(({ bypass }) => bypass !== false),
    unresolved: mostSevere([project.unresolved ?? "require_approval", unresolvedIn(all)]),
    localUnresolved: unresolvedIn(local),
    orgUnresolved: unresolvedIn(settingsOf(isOrgLayer)),
    budget: lowestCaps(all),
    personalBudget: local.some(({ budget }) => budget) ? lowestCaps(local) : undefined,
    prices: highestPrices(all),
    targets: project.targets ?? DEFAULT_TARGETS,
    hooks: [...new Set(wired)],
    hooksRequired: project.hooks_required ?? false,
    waive: project.waive ?? [],
    waiveSecrets: project.waive_secrets ?? [],
    checkpoints: project.checkpoints ?? true,
  };
}
