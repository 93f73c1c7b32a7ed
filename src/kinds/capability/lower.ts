import type { Parsed } from "../../base/errors.ts";
import { ALL_BUT_REWRITE, type KindSyntax } from "../../frontend/rule-fields.ts";
import type { CapabilityPattern } from "../../ir/patterns.ts";
import { canonicalCapability, type CapabilityRule } from "./rule.ts";

function parseCapability(text: string): Parsed<CapabilityPattern> {
  if (!/[\s|,]/.test(text)) return { value: { text, name: canonicalCapability(text).split(/\*+/) } };
  return { error: { message: "it must be one dotted name, such as `payments.*`", hint: "write a list for several" } };
}

export const capabilitySyntax: KindSyntax<CapabilityRule> = {
  needs: [["capability"]],
  allows: ["except", "inside_scripts"],
  actions: ALL_BUT_REWRITE,
  globs: [],
  lower: ({ each }) => ({
    capabilities: each("capability", "capability pattern", parseCapability),
    except: each("except", "capability pattern", parseCapability),
  }),
};
