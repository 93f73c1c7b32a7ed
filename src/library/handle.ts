import type { LoadedPolicy } from "../engine/loaded-policy.ts";
import type { Policy as PolicyIr } from "../ir/policy.ts";
import type { OpenPolicy } from "../workspace/load/open-policy.ts";
import type { Policy } from "./types.ts";

/** A registered symbol, since each entry point is a bundle of its own. */
const INSIDE = Symbol.for("policy-compiler.policy");

interface Inside {
  readonly policy: PolicyIr;
  readonly judge: LoadedPolicy & Pick<OpenPolicy, "root" | "document">;
}

/** Keeps the IR out of sight, so that it is promised to nobody. */
export function handleOf(visible: Policy, inside: Inside): Policy {
  return Object.freeze(Object.defineProperty({ ...visible }, INSIDE, { value: inside }));
}

export function insideOf(handle: Policy): Inside {
  const inside = (handle as { readonly [INSIDE]?: Inside } | undefined)?.[INSIDE];
  if (!inside) throw new TypeError("this is not a policy that `loadPolicy` gave");
  return inside;
}
