// The changes of a policy that no request can show: those of its settings, and of its prose.
import { unique } from "../../base/collections.ts";
import { oneLine } from "../../base/text.ts";
import { severity } from "../../ir/action.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import { activeRules, type Policy } from "../../ir/policy.ts";
import { mergeSettings, type Price, type SecretWaiver, type Settings } from "../../ir/settings.ts";
import { keyOf } from "./atoms.ts";
import { type SettingChange, settingChange, type SettingValue } from "./change.ts";

const CAPS = ["per_conversation_usd", "per_day_usd"] as const;
const RATES = ["input_mtok", "output_mtok", "cache_read_mtok", "cache_write_mtok"] as const;

function changeIf(
  isLooser: boolean,
  setting: string,
  before: SettingValue | undefined,
  after: SettingValue | undefined,
): SettingChange[] {
  return isLooser ? [settingChange(setting, before ?? null, after ?? null)] : [];
}

function missingFrom(entries: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return unique(entries).filter((entry) => !known.has(entry));
}

function scopeOf({ path, fingerprint }: SecretWaiver): string {
  return [fingerprint, path].filter((part) => part !== undefined).join(" in ");
}

function rateOf(price: Price | undefined, rate: (typeof RATES)[number]): number | undefined {
  return price?.[rate] ?? price?.input_mtok;
}

/** A lower price lets more through under one budget. One that is newly set may be lower than the built-in one. */
function lowerPrices({ prices: before }: Settings, { prices: after }: Settings): SettingChange[] {
  return unique([...Object.keys(before), ...Object.keys(after)]).flatMap((model) =>
    RATES.filter((rate) => (before[model]?.[rate] ?? after[model]?.[rate]) !== undefined).flatMap((rate) => {
      const [old, now] = [rateOf(before[model], rate), rateOf(after[model], rate)];
      return changeIf(now !== undefined && now < (old ?? Infinity), `prices.${model}.${rate}`, old, now);
    }),
  );
}

/** The settings in which `lax` allows more than `strict`. */
function looserSettings(strict: Settings, lax: Settings): SettingChange[] {
  const dropped = (setting: "targets" | "hooks"): SettingChange[] =>
    missingFrom(strict[setting], lax[setting]).map((entry) => settingChange(setting, entry, null));
  const added = (setting: string, entriesOf: (settings: Settings) => string[]): SettingChange[] =>
    missingFrom(entriesOf(lax), entriesOf(strict)).map((entry) => settingChange(setting, null, entry));
  return [
    ...changeIf(lax.mode === "observe" && strict.mode === "enforce", "mode", strict.mode, lax.mode),
    ...changeIf(lax.bypass && !strict.bypass, "bypass", false, true),
    ...changeIf(
      severity(lax.unresolved) < severity(strict.unresolved),
      "unresolved",
      strict.unresolved,
      lax.unresolved,
    ),
    ...CAPS.flatMap((cap) => {
      const [old, now] = [strict.budget[cap], lax.budget[cap]];
      return changeIf((now ?? Infinity) > (old ?? Infinity), `budget.${cap}`, old, now);
    }),
    ...lowerPrices(strict, lax),
    ...dropped("targets"),
    ...dropped("hooks"),
    ...changeIf(strict.hooksRequired && !lax.hooksRequired, "hooks_required", true, false),
    ...changeIf(strict.checkpoints && !lax.checkpoints, "checkpoints", true, false),
    ...added("waive", ({ waive }) => waive.map(({ rule }) => rule)),
    ...added("waive_secrets", ({ waiveSecrets }) => waiveSecrets.map(scopeOf)),
  ];
}

/** The rules that no longer look inside scripts. No request alone can show that, since it depends on a script's lines. */
function lostInsideScripts(strict: Policy, lax: Policy): SettingChange[] {
  const [before = [], after = []] = [strict, lax].map((policy) =>
    activeRules(policy).filter((rule) => rule.insideScripts),
  );
  const kept = new Set(after.flatMap((rule) => [rule.id, keyOf(rule)]));
  return before
    .filter((rule) => !kept.has(rule.id) && !kept.has(keyOf(rule)))
    .map(({ id }) => settingChange("inside_scripts", id, null));
}

/** All that `lax` allows beyond `strict` and that no request can show. */
export function settingLosses(strict: Policy, lax: Policy): SettingChange[] {
  return [
    ...looserSettings(mergeSettings(strict.layers), mergeSettings(lax.layers)),
    ...lostInsideScripts(strict, lax),
  ];
}

/** A change to the prose of a POLICY.md, which agents are told in the block. */
export interface GuidanceChange {
  readonly file: string;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

/** The paragraphs and list items of a text, keyed by their words, so that reformatting is no change. */
function passagesOf(markdown = ""): Map<string, string> {
  const passages = markdown.split(/\n\s*\n|\n(?=\s*(?:[-+*]|\d+[.)]) )/).map(oneLine);
  const wordsOf = (passage: string): string =>
    (passage.replace(/^\d+[.)] /, "").match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
  return new Map(
    passages.flatMap((passage) => (wordsOf(passage) === "" ? [] : [[wordsOf(passage), passage] as const])),
  );
}

export function guidanceChanges(old: Policy, now: Policy): GuidanceChange[] {
  const byFile = ({ layers }: Policy): Map<string, string | undefined> =>
    new Map(layers.map(({ file = POLICY_DOCUMENT, guidance }) => [file, guidance]));
  const [before, after] = [byFile(old), byFile(now)];
  const onlyIn = (own: Map<string, string>, other: Map<string, string>): string[] =>
    [...own].flatMap(([words, passage]) => (other.has(words) ? [] : passage));
  return unique([...before.keys(), ...after.keys()]).flatMap((file) => {
    const [was, is] = [passagesOf(before.get(file)), passagesOf(after.get(file))];
    const change = { file, removed: onlyIn(was, is), added: onlyIn(is, was) };
    return change.removed.length + change.added.length > 0 ? change : [];
  });
}
