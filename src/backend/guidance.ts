import type { Layer, Policy } from "../ir/policy.ts";
import { formatMarkdown } from "./markdown-format.lazy.ts";

/** Prettier's time grows faster than its input, and no host reads this much. Longer prose stays as it was typed. */
const MOST_FORMATTED = 32 * 1024;

/** Deep nesting overflows Prettier's stack, and a long run of marks stalls it. */
const HARD_TO_FORMAT = /^[\s>*+-]{80}|[*_[(~]{80}/m;

async function formatted(layer: Layer): Promise<Layer> {
  const { guidance } = layer;
  if (!guidance || guidance.length > MOST_FORMATTED || HARD_TO_FORMAT.test(guidance)) return layer;
  return { ...layer, guidance: await formatMarkdown(guidance) };
}

/** Formats the prose that people wrote. All else that we write is made as Prettier would leave it. */
export async function withFormattedGuidance(policy: Policy): Promise<Policy> {
  return { ...policy, layers: await Promise.all(policy.layers.map(formatted)) };
}
