import fs from "node:fs";
import path from "node:path";
import { isRecord, valueAt } from "../base/collections.ts";
import { badArguments, UserError } from "../base/errors.ts";
import { writeAtomically } from "../io/atomic-write.lazy.ts";
import { attempt, readIfPresent } from "../io/files.ts";
import { withLock } from "../io/lock.ts";
import {
  type Config,
  parseConfig,
  projectFile,
  readConfigText,
  readPreferences,
  userFile,
} from "./consent/config-files.ts";
import { editConfig } from "./consent/edit-config.ts";
import { permittedBy } from "./consent/grant.ts";
import {
  CONSUMERS_KEY,
  KEYS,
  literalOf,
  NO_CREDENTIALS,
  type PreferenceKey,
  type PreferenceScope,
  type PreferenceValue,
  problemsIn,
  problemWith,
  SECTION,
  unknownKey,
} from "./consent/preferences.ts";
import { PROVIDERS } from "./providers/providers.ts";
import { looksLikeSecret } from "./redact.ts";

export interface PreferenceLocation {
  readonly scope: PreferenceScope;
  readonly cwd: string;
  readonly root: string;
}

interface Stored {
  readonly scope: PreferenceScope;
  readonly file: string;
}

export interface Preference {
  readonly key: string;
  /** What the file says, else the default, else null. */
  readonly value: PreferenceValue | null;
  readonly is_set: boolean;
}

export interface PreferenceChange extends Stored {
  readonly key: string;
  readonly value: PreferenceValue | null;
  readonly changed: boolean;
  /** Given when the user's consumers map was edited, since one entry changes what the absent ones mean. */
  readonly permitted_consumers?: readonly string[];
  /** What was wrong with the file before, and still is. */
  readonly problems: readonly string[];
}

function storeAt({ scope, cwd, root }: PreferenceLocation): Stored {
  return { scope, file: scope === "user" ? userFile() : projectFile(cwd, root) };
}

function keyNamed(name: string): PreferenceKey {
  const key = KEYS.get(name);
  if (!key) throw badArguments(unknownKey(name));
  return key;
}

async function readerAt({ scope, file }: Stored): Promise<(name: string) => Preference> {
  const config = { [SECTION]: await readPreferences(file, scope) };
  return (key) => {
    const stored = valueAt(config, key.split(".")) as PreferenceValue | undefined;
    const byDefault = scope === "user" ? keyNamed(key).byDefault : undefined;
    return { key, value: stored ?? byDefault ?? null, is_set: stored !== undefined };
  };
}

export async function getPreference(location: PreferenceLocation, name: string): Promise<Stored & Preference> {
  keyNamed(name);
  const store = storeAt(location);
  return { ...store, ...(await readerAt(store))(name) };
}

export async function listPreferences(
  location: PreferenceLocation,
): Promise<Stored & { readonly preferences: Preference[] }> {
  const store = storeAt(location);
  const names = [...KEYS].filter(([, key]) => location.scope === "user" || key.restricts).map(([name]) => name);
  return { ...store, preferences: names.map(await readerAt(store)) };
}

/**
 * The key that `unset` removes. Unsetting the last consumer removes the whole map if the entry was `false`. If it was
 * `true` the map stays, empty, because withdrawing a permission must not restore the default ones.
 */
function keyToRemove(config: Config, name: string, scope: PreferenceScope): string {
  const consumers = valueAt(config, CONSUMERS_KEY.split("."));
  const isLast = name.startsWith(`${CONSUMERS_KEY}.`) && isRecord(consumers) && Object.keys(consumers).length === 1;
  const value = valueAt(config, name.split("."));
  return isLast && value !== undefined && (value === false || scope === "project") ? CONSUMERS_KEY : name;
}

/** Plans an edit. It may leave existing problems, so that they can be fixed one at a time, but may not add one. */
async function plan(
  store: Stored,
  key: string,
  value: PreferenceValue | undefined,
): Promise<{ saved: string; text: string; change: PreferenceChange }> {
  const { file, scope } = store;
  const saved = await readConfigText(file);
  const before = parseConfig(saved, file);
  const text = editConfig(saved, file, value === undefined ? keyToRemove(before, key, scope) : key, value);
  const after = parseConfig(text, file);
  const [earlier, problems] = [problemsIn(before, scope), problemsIn(after, scope)];
  const added = problems.find((problem) => !earlier.includes(problem));
  if (added) throw new UserError("preference_refused", `${added}; nothing was changed`);
  const permitted = scope === "user" && key.startsWith(CONSUMERS_KEY) ? permittedBy(after[SECTION] ?? {}) : undefined;
  const changed = text !== saved;
  return {
    saved,
    text,
    change: { ...store, key, value: value ?? null, changed, permitted_consumers: permitted, problems },
  };
}

const PRIVATE = 0o600;

function makePrivate(file: string): void {
  // There may be no file yet, and some file systems have no modes.
  attempt(() => fs.statSync(file).isFile() && fs.chmodSync(file, PRIVATE));
}

async function apply(store: Stored, key: string, value: PreferenceValue | undefined): Promise<PreferenceChange> {
  const { file, scope } = store;
  const { saved, text, change } = await plan(store, key, value);
  if (!change.changed) {
    if (scope === "user") makePrivate(file);
    return change;
  }
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: scope === "user" ? 0o700 : undefined });
  const isWritten = withLock(path.dirname(file), () => {
    if (new TextDecoder().decode(readIfPresent(file)) !== saved) return false;
    writeAtomically(file, text, scope === "user" ? { mode: PRIVATE } : {});
    return true;
  });
  // Plan again after a concurrent edit, which may be a withdrawal of consent.
  return isWritten ? change : apply(store, key, value);
}

function isCredential(typed: string): boolean {
  const variables = Object.values(PROVIDERS).flatMap(({ credential }) => Object.keys(credential));
  return looksLikeSecret(typed) || (typed !== "" && variables.some((name) => process.env[name] === typed));
}

export function setPreference(location: PreferenceLocation, name: string, typed: string): Promise<PreferenceChange> {
  const key = keyNamed(name);
  if (isCredential(typed)) throw badArguments(NO_CREDENTIALS);
  const literal = literalOf(typed);
  const value = key.accepts(literal) ? literal : typed;
  const problem = problemWith(name, value, location.scope);
  if (problem) throw key.accepts(value) ? new UserError("preference_refused", problem) : badArguments(problem);
  return apply(storeAt(location), name, value);
}

export function unsetPreference(location: PreferenceLocation, name: string): Promise<PreferenceChange> {
  if (name !== CONSUMERS_KEY) keyNamed(name);
  return apply(storeAt(location), name, undefined);
}
