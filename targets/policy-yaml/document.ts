import { DOCUMENT_HEADER, type PolicyDocument, SCHEMA_VERSION } from "../../src/ir/document.ts";
import { isLocalLayer, isShorthandLayer, PROJECT } from "../../src/ir/layer.ts";
import type { Layer } from "../../src/ir/policy.ts";
import type { StoredProposals } from "../../src/ir/proposals.ts";
import { storedForm } from "../../src/ir/rule-spec.ts";
import type { Rule } from "../../src/ir/rule.ts";
import renderCandidates from "./candidates.hbs";
import renderDocument from "./document.hbs";
import renderProposals from "./proposals.hbs";
import { yamlItem, yamlMapping } from "./yaml-text.ts";

function settingsOf(layers: readonly Layer[]): object {
  const project = layers.find(({ name }) => name === PROJECT);
  const others = layers
    .filter(({ name }) => name !== PROJECT && !isLocalLayer(name))
    .map(({ name, file, settings, guidance }) => ({ layer: name, file, ...settings, guidance }));
  return {
    schema_version: SCHEMA_VERSION,
    settings_from: project?.file,
    ...project?.settings,
    guidance: project?.guidance,
    layers: others.length > 0 ? others : undefined,
  };
}

/** The canonical policy.yaml. A rule that comes from a shorthand setting is stored as that setting. */
export function writeDocument({ policy, dismissed, comments }: PolicyDocument): string {
  const rules = policy.rules.filter(({ layer }) => !isLocalLayer(layer) && !isShorthandLayer(layer));
  return renderDocument({
    comments: [...DOCUMENT_HEADER, ...comments.top],
    settings: yamlMapping(settingsOf(policy.layers)),
    rules: rules.map((rule) => ({ comments: comments.byRule.get(rule.id) ?? [], item: yamlItem(storedForm(rule)) })),
    dismissed: dismissed.length > 0 && yamlMapping({ dismissed }),
  });
}

/** `sources` are the files that `--source` chose. They are stored so that `adopt` takes only what was shown. */
export function writeCandidates(rules: readonly Rule[], sources: readonly string[]): string {
  const chosen = sources.length > 0 ? sources : undefined;
  return renderCandidates({
    contents: yamlMapping({ schema_version: SCHEMA_VERSION, sources: chosen, candidates: rules.map(storedForm) }),
  });
}

export function writeProposals({ proposals, rejected }: StoredProposals): string {
  return renderProposals({ contents: yamlMapping({ schema_version: SCHEMA_VERSION, proposals, rejected }) });
}
