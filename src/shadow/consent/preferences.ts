import { distance } from "fastest-levenshtein";
import { isRecord } from "../../base/collections.ts";
import { nearest } from "../../base/suggest.ts";
import { clipped, joined, quoted } from "../../base/text.ts";
import { type Consumer, CONSUMERS } from "../profiles/profiles.ts";
import { isModelId, MODEL_ID, type ProviderName, PROVIDERS } from "../providers/providers.ts";
import { looksLikeCredentialName, looksLikeSecret } from "../redact.ts";

export type PreferenceScope = "user" | "project";
export type PreferenceValue = boolean | number | string;

export const SECTION = "semantic_decision";
export const CONSUMERS_KEY = `${SECTION}.consumers`;
export const DEFAULT_TIMEOUT_MS = 5000;

/** The `semantic_decision` section of a file that has passed `problemsIn`. */
export interface Preferences {
  readonly enabled?: boolean;
  readonly provider?: ProviderName;
  readonly model?: string;
  readonly timeout_ms?: number;
  readonly consumers?: Readonly<Partial<Record<Consumer, boolean>>>;
}

export interface PreferenceKey {
  readonly expected: string;
  readonly accepts: (value: unknown) => boolean;
  readonly byDefault?: PreferenceValue;
  /** Whether a project may set it to false. */
  readonly restricts?: boolean;
}

const SWITCH: PreferenceKey = {
  expected: "true or false",
  accepts: (value) => typeof value === "boolean",
  restricts: true,
};
const PROVIDER_NAMES = Object.keys(PROVIDERS);

export const KEYS: ReadonlyMap<string, PreferenceKey> = new Map<string, PreferenceKey>([
  [`${SECTION}.enabled`, { ...SWITCH, byDefault: false }],
  [
    `${SECTION}.provider`,
    {
      expected: joined(PROVIDER_NAMES.map(quoted), "or"),
      accepts: (value) => PROVIDER_NAMES.includes(value as string),
    },
  ],
  [`${SECTION}.model`, { expected: `a model id that matches ${MODEL_ID.source}`, accepts: isModelId }],
  [
    `${SECTION}.timeout_ms`,
    {
      expected: "a whole number from 100 to 30000",
      accepts: (value) => Number.isInteger(value) && Number(value) >= 100 && Number(value) <= 30_000,
      byDefault: DEFAULT_TIMEOUT_MS,
    },
  ],
  ...CONSUMERS.map((consumer) => [`${CONSUMERS_KEY}.${consumer}`, SWITCH] as const),
]);

export const NO_CREDENTIALS =
  "a credential is never stored in config; put it in the environment or in $AGENTKIT_HOME/.env";

export function unknownKey(name: string): string {
  if (looksLikeCredentialName(name) || looksLikeSecret(name)) return NO_CREDENTIALS;
  if (name === CONSUMERS_KEY)
    return `${quoted(name)} is a map; name one entry, as in ${quoted(`${name}.fix-complexity`)}`;
  const short = (key: string): string => key.replace(`${SECTION}.`, "");
  const known = [...KEYS.keys()].map(short);
  const meant = nearest(short(name), known) ?? known.find((key) => key.startsWith(`${short(name)}_`));
  const advice = meant ? `did you mean ${quoted(`${SECTION}.${meant}`)}?` : "`policy config prefs list` shows them all";
  return `${quoted(clipped(name, 100))} is not a preference; ${advice}`;
}

/** The boolean or the number that a text spells, else the text. */
export function literalOf(text: string): PreferenceValue {
  return /^(?:true|false|[1-9]\d*)$/.test(text) ? (JSON.parse(text) as PreferenceValue) : text;
}

/** Why a value is invalid, if it is. The message never quotes the value, which could be a misplaced credential. */
export function problemWith(name: string, value: unknown, scope: PreferenceScope): string | undefined {
  const key = KEYS.get(name);
  if (!key) return unknownKey(name);
  if (!key.accepts(value)) {
    const inQuotes = typeof value === "string" && key.accepts(literalOf(value));
    return `${quoted(name)} must be ${key.expected}${inQuotes ? ", without quotes" : ""}`;
  }
  if (scope === "user" || (key.restricts && value === false)) return undefined;
  return `a project can only restrict: ${quoted(name)} ${key.restricts ? "can be true" : "can be set"} only at user scope`;
}

function problemsUnder(name: string, value: unknown, scope: PreferenceScope): string[] {
  if (name !== SECTION && name !== CONSUMERS_KEY) return [problemWith(name, value, scope) ?? []].flat();
  if (!isRecord(value)) return [`${quoted(name)} must be a map`];
  if (name === CONSUMERS_KEY && scope === "project" && Object.keys(value).length === 0) {
    return [`an empty ${quoted(name)} is ambiguous in a project; set a consumer to false, or remove the map`];
  }
  return Object.entries(value).flatMap(([key, item]) =>
    key.includes(".") ? [dottedKey(key)] : problemsUnder(`${name}.${key}`, item, scope),
  );
}

function dottedKey(key: string): string {
  return `${quoted(clipped(key, 100))} must be written as nested keys, without dots`;
}

/** Reports keys that resemble `SECTION`, since a restriction under one would be silently ignored. */
function misspellings(keys: readonly string[]): string[] {
  const resembles = (key: string): boolean =>
    /^\s*semantic[\W_]*decision/i.test(key) || distance(key.toLowerCase(), SECTION) <= 2;
  return keys
    .filter((key) => key !== SECTION && resembles(key))
    .map((key) => (key.startsWith(`${SECTION}.`) ? dottedKey(key) : `${quoted(key)} must be spelt ${quoted(SECTION)}`));
}

/** Reports keys that lost their indentation: a preference beside an empty section, or a top-level `consumers` map. */
function strayKeys(config: Readonly<Record<string, unknown>>): string[] {
  const isStray = ([key, value]: [string, unknown]): boolean =>
    key === "consumers"
      ? isRecord(value) && CONSUMERS.some((consumer) => consumer in value)
      : config[SECTION] === null && KEYS.has(`${SECTION}.${key}`);
  return Object.entries(config)
    .filter(isStray)
    .map(([key]) => `${quoted(key)} must be indented under ${quoted(SECTION)}`);
}

function contradictions({ enabled, provider, model }: Preferences): string[] {
  if (provider === undefined) {
    return enabled === true ? [`${quoted(`${SECTION}.provider`)} is required while the feature is enabled`] : [];
  }
  if (model === undefined || !PROVIDER_NAMES.includes(provider)) return [];
  const { models } = PROVIDERS[provider];
  if (!("fixed" in models) || models.fixed.includes(model)) return [];
  return [
    `with ${provider}, ${quoted(`${SECTION}.model`)} must be ${joined(models.fixed.map(quoted), "or")}, or unset`,
  ];
}

/** Lists every problem with the preferences in a config file. */
export function problemsIn(config: Readonly<Record<string, unknown>>, scope: PreferenceScope): string[] {
  const section = config[SECTION] ?? {};
  return [
    ...misspellings(Object.keys(config)),
    ...strayKeys(config),
    ...problemsUnder(SECTION, section, scope),
    ...(scope === "user" ? contradictions(section) : []),
  ];
}
