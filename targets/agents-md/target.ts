import { sparesHarmlessUses } from "../../src/backend/native/translate.ts";
import { codeSpan, phrase } from "../../src/backend/markdown.ts";
import { guidanceOf, ruleLine, rulesForModel } from "../../src/backend/describe.ts";
import type { Output, Target } from "../../src/backend/target.ts";
import { groupBy, unique } from "../../src/base/collections.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { joined } from "../../src/base/text.ts";
import { hiddenInstructions } from "../../src/diagnostics/catalogue/hosts.ts";
import { type Diagnostic, startOf } from "../../src/diagnostics/diagnostic.ts";
import { findBlock } from "../../src/ir/agents-block.ts";
import { AGENTS_FILE } from "../../src/ir/files.ts";
import { folderOf, isPresetLayer } from "../../src/ir/layer.ts";
import type { Layer, Policy } from "../../src/ir/policy.ts";
import { definitionOf, DEFINITIONS } from "../../src/ir/rule-spec.ts";
import type { Rule } from "../../src/ir/rule.ts";
import { tooLongForCodex } from "./size.ts";
import render from "./block.hbs";

const LEADS = {
  block: "Never:",
  require_approval: "Ask the user before you:",
  rewrite: "Do not:",
  warn: "Try not to:",
  allow: "A broader rule above does not hold when you:",
};

/** The headings of the block, in order: those of the actions, and then those of the kinds that have their own. */
const HEADINGS = unique([
  ...Object.values(LEADS),
  ...Object.values(DEFINITIONS).flatMap(({ heading }) => heading ?? []),
]);

/** A pattern with only the first of each choice, and without the flags that must be absent. */
function plainestForm(pattern: string): string {
  return pattern.replace(/\{([^,}]*)[^}]*\}/g, "$1").replace(/\|\S+| !\S+/g, "");
}

/**
 * A preset's rule lists many spellings of one harm, and the block is read in every conversation. So its line gives the
 * harm, which the reason names in a first sentence that starts with "It", and one example.
 */
function presetLine(rule: Rule): string | undefined {
  const harm = isPresetLayer(rule.layer) ? /^It (.+?)\.(?: |$)/.exec(rule.reason ?? "")?.[1] : undefined;
  const [pattern] = rule.kind === "command" ? rule.commands : rule.kind === "protected_path" ? rule.paths : [];
  const example =
    pattern && (!rule.condition || sparesHarmlessUses(rule)) ? ` (${codeSpan(plainestForm(pattern.text))})` : "";
  return harm && `do anything that ${phrase(harm)}${example}`;
}

const inFolder = (folder: string, name: string): string => (folder === "" ? name : `${folder}/${name}`);

/** The block for one folder's rules and guidance, or nothing if that folder needs none. */
function blockOf(folder: string, rules: readonly Rule[], layers: readonly Layer[], hasNestedBlocks: boolean): Output[] {
  const path = inFolder(folder, AGENTS_FILE);
  const guidance = guidanceOf(layers);
  // The agent already reads a rule's sentence if it is in this file, or in the guidance that the block quotes.
  const quotedFiles = new Set([path, ...layers.flatMap(({ file, guidance: text }) => (text ? file : []))]);
  const isQuoted = ({ source }: Rule): boolean => source.origin === "compiled" && quotedFiles.has(source.file);
  const bySection = groupBy(
    rules.filter((rule) => !isQuoted(rule)),
    (rule) => definitionOf(rule).heading ?? LEADS[rule.action],
  );
  const sections = HEADINGS.flatMap((lead) => {
    const lines = bySection.get(lead)?.map((rule) => presetLine(rule) ?? ruleLine(rule));
    return lines ? { lead, lines } : [];
  });
  const adopted = joined(rules.filter(isQuoted).map(({ id }) => codeSpan(id)));
  const isNeeded = sections.length + guidance.length > 0 || (folder === "" && (rules.length > 0 || hasNestedBlocks));
  return isNeeded
    ? [{ kind: "block", path, text: render({ sections, adopted, guidance, hasNestedBlocks }).trimEnd() }]
    : [];
}

/** Each folder's rules go in that folder's AGENTS.md, so that the root's block stays within what a host reads. */
function blocksOf(policy: Policy): Output[] {
  const rules = groupBy(rulesForModel(policy), ({ layer }) => folderOf(layer));
  const layers = groupBy(policy.layers, ({ name }) => folderOf(name));
  const blockIn = (folder: string, hasNestedBlocks = false): Output[] =>
    blockOf(folder, rules.get(folder) ?? [], layers.get(folder) ?? [], hasNestedBlocks);
  const nested = unique([...rules.keys(), ...layers.keys()]).flatMap((folder) =>
    folder === "" ? [] : blockIn(folder),
  );
  return [...blockIn("", nested.length > 0), ...nested];
}

/** Codex reads a folder's AGENTS.override.md in place of its AGENTS.md. */
function overridden(files: ProjectFiles, { layers, rules }: Policy): Diagnostic[] {
  const folders = unique([...layers.map(({ name }) => name), ...rules.map(({ layer }) => layer)].map(folderOf));
  return folders.flatMap((folder) => {
    const file = inFolder(folder, "AGENTS.override.md");
    const isHiding =
      files.has(file) && findBlock(files.read(inFolder(folder, AGENTS_FILE))?.text ?? "").state === "found";
    const remedy = "move its text into AGENTS.md, and remove it";
    return isHiding ? hiddenInstructions({ file, host: "Codex", remedy }, startOf(file)) : [];
  });
}

export const agentsMdTarget: Target = {
  name: "agents-md",
  caveat: "The block is text for the agent to read. Nothing makes the agent follow it.",
  emit: (policy) => ({
    outputs: blocksOf(policy),
    enforcementOf: () => ({ level: "advisory", reason: "the agent is only told" }),
  }),
  inspect: (files, policy) => [...overridden(files, policy), ...tooLongForCodex(files, policy)],
};
