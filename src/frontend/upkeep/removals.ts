// Lists what a sync removes from policy.yaml, so that each removal can be reported.
import { isRecord } from "../../base/collections.ts";
import { qualifiedId } from "../../ir/layer.ts";
import type { Policy } from "../../ir/policy.ts";
import type { Stored } from "../layers/document.ts";

export interface Removal {
  /** A `source` is a POLICY.md that is no longer read, since it has no rule or setting of ours. */
  readonly kind: "rule" | "setting" | "source";
  /** A rule's id, a source's path, or a setting such as `budget.per_day_usd` or `hooks: claude`. */
  readonly name: string;
  /** The file that held it. */
  readonly file?: string;
}

/** Settings that only describe a layer. Their removal is not reported. */
const LABELS = ["name", "version", "description"];

/** One name for each thing that a setting holds: a key of a mapping, an entry of a list, or the setting itself. */
function namesOfSetting(key: string, value: unknown): string[] {
  const entryOf = (entry: unknown): unknown =>
    isRecord(entry) ? (entry.rule ?? entry.path ?? entry.fingerprint) : entry;
  if (Array.isArray(value)) return value.map((entry) => `${key}: ${String(entryOf(entry))}`);
  return isRecord(value) ? Object.keys(value).map((inner) => `${key}.${inner}`) : [key];
}

function namesOfSettings(settings: object): string[] {
  return Object.entries(settings).flatMap(([key, value]) => (LABELS.includes(key) ? [] : namesOfSetting(key, value)));
}

/** `renamed` holds the old ids of rules that only moved. `foreign` lists the POLICY.md files that are not ours. */
export function removalsFrom(
  stored: Stored,
  now: Policy,
  renamed: ReadonlyMap<string, string>,
  foreign: readonly string[],
): Removal[] {
  const ids = new Set([...now.rules.map(({ id }) => id), ...renamed.keys()]);
  const rules = stored.rules.flatMap(({ layer, spec, source }): Removal[] => {
    const name = qualifiedId(layer, spec.id);
    return ids.has(name) ? [] : [{ kind: "rule", name, file: source.file }];
  });
  const settingsNow = new Map(now.layers.map(({ name, settings }) => [name, settings]));
  const others = stored.layers.flatMap(({ layer: { name: layer, file, settings } }): Removal[] => {
    if (file !== undefined && foreign.includes(file)) return [{ kind: "source", name: file }];
    const kept = new Set(namesOfSettings(settingsNow.get(layer) ?? {}));
    return namesOfSettings(settings).flatMap((name) => (kept.has(name) ? [] : { kind: "setting", name, file }));
  });
  return [...rules, ...others];
}
