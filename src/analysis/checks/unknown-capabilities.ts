import { unknownCapability } from "../../diagnostics/catalogue/analysis.ts";
import { isShorthandLayer } from "../../ir/layer.ts";
import type { CapabilityPattern } from "../../ir/patterns.ts";
import type { Rule } from "../../ir/rule.ts";
import { matchesWildcard } from "../../patterns/wildcard.ts";
import { KNOWN_CAPABILITIES } from "../../programs/capabilities.ts";
import type { Finding } from "../finding.ts";
import { isTypoOf } from "../../base/suggest.ts";

const NAMES = KNOWN_CAPABILITIES.map(({ name }) => name);
/** Any name may follow these. */
const OPEN_FAMILIES = ["mcp", "tool"];
const FAMILIES = [...new Set([...NAMES.map((name) => name.slice(0, name.indexOf("."))), ...OPEN_FAMILIES])];

/** Other words for what a known capability covers. No call carries them, so a rule on one would never fire. */
const OTHER_WORDS = {
  "shell.run": ["shell.exec", "shell.execute", "shell.command", "run_command"],
  "file.write": ["file.edit", "file.modify", "file.create", "file.delete", "file.remove", "file.move"],
  "net.fetch": ["net.request", "net.http", "network.fetch"],
  "package.install": ["package.add", "install_tool"],
};

/** A short family name needs a closer match, since `gcp.*` and `gift.*` are valid names and not typos of `git.*`. */
function isTypoForFamily(typed: string, family: string): boolean {
  const letters = (word: string): string => [...new Set(word.toLowerCase().replace(/s$/, ""))].toSorted().join("");
  return isTypoOf(typed, family) && (family.length > 4 || letters(typed) === letters(family));
}

/** The pattern that was most likely meant, where this one matches no known name. */
function meantBy({ text, name }: CapabilityPattern): string | undefined {
  if (NAMES.some((known) => matchesWildcard(name, known))) return undefined;
  // Hosts write an MCP tool as `mcp__server__tool`.
  if (text.startsWith("mcp__")) return text.replace("__", ".").replace("__", ".");
  if (FAMILIES.includes(text)) return `${text}.*`;
  const reworded = Object.entries(OTHER_WORDS).find(([, others]) =>
    others.some((other) => other === text || isTypoOf(text, other)),
  );
  if (reworded) return reworded[0];

  const dotted = text.replace(/[:/_-]/, ".");
  const spelt = NAMES.find((known) => isTypoOf(text, known) || known === dotted);
  if (spelt) return spelt;
  const [first = "", ...rest] = (text.includes(".") ? text : dotted).split(".");
  const family = FAMILIES.includes(first) ? first : FAMILIES.find((each) => isTypoForFamily(first, each));
  const corrected = [family, ...(rest.length > 0 ? rest : ["*"])].join(".");
  if (family === undefined || corrected === text) return undefined;
  const isKnown = NAMES.some((known) => matchesWildcard(corrected.split("*"), known));
  return isKnown || (OPEN_FAMILIES.includes(family) && text.includes(".")) ? corrected : undefined;
}

/** Under `disabled_tools`, a bare word is a host's name for a tool. */
function toolMeantBy({ layer }: Rule, { text }: CapabilityPattern): string | undefined {
  return isShorthandLayer(layer) && /^[\w-]+$/.test(text) ? `tool.${text}` : undefined;
}

/** Reports a capability pattern that matches no known name and looks like a typo of one. */
export function unknownCapabilities(rules: readonly Rule[]): Finding[] {
  return rules.flatMap((rule) =>
    (rule.kind === "capability" ? [...rule.capabilities, ...rule.except] : []).flatMap((pattern) => {
      const meant = meantBy(pattern) ?? toolMeantBy(rule, pattern);
      return meant === undefined
        ? []
        : { rule, diagnostic: unknownCapability({ typed: pattern.text, meant }, rule.span) };
    }),
  );
}
