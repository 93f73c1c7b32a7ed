import { cloudflare } from "./cloudflare.ts";
import { typesafe } from "./typesafe.ts";

export const PROVIDERS = { typesafe, cloudflare } as const;

export type ProviderName = keyof typeof PROVIDERS;

export const MODEL_ID = /^[A-Za-z0-9][A-Za-z0-9._:/-]{0,127}$/;

export function isModelId(value: unknown): value is string {
  return typeof value === "string" && MODEL_ID.test(value);
}
