import { type Consumer, CONSUMERS } from "../profiles/profiles.ts";
import type { ProviderSettings } from "../providers/call.ts";
import { DEFAULT_TIMEOUT_MS, type Preferences } from "./preferences.ts";

/** Skill routing sends whole prompts, so it needs consent by name. */
const PERMITTED_BY_DEFAULT: readonly Consumer[] = ["domain-routing", "fix-complexity", "orchestration-risk"];

export type Grant =
  | { readonly reason: "user_disabled" | "project_disabled"; readonly restricted: boolean }
  | {
      readonly reason: "user_granted";
      /** Whether the project took anything away. */
      readonly restricted: boolean;
      readonly consumers: readonly Consumer[];
      readonly settings: ProviderSettings;
    };

export function permittedBy({ consumers }: Preferences): readonly Consumer[] {
  return consumers ? CONSUMERS.filter((consumer) => consumers[consumer] === true) : PERMITTED_BY_DEFAULT;
}

/** Combines the preferences. Only `user` can grant; `projects` can only restrict, with a `false`. */
export function grantOf(user: Preferences, projects: readonly Preferences[]): Grant {
  const { enabled, provider, model, timeout_ms = DEFAULT_TIMEOUT_MS } = user;
  if (enabled !== true || provider === undefined) return { reason: "user_disabled", restricted: false };
  if (projects.some((project) => project.enabled === false)) return { reason: "project_disabled", restricted: true };
  const permitted = permittedBy(user);
  const consumers = permitted.filter((consumer) =>
    projects.every((project) => project.consumers?.[consumer] !== false),
  );
  const settings = { provider, model, timeoutMs: timeout_ms };
  return { reason: "user_granted", restricted: consumers.length < permitted.length, consumers, settings };
}
