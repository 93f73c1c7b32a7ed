import { groupBy } from "../../base/collections.ts";
import { hasErrors } from "../../diagnostics/diagnostic.ts";
import { together } from "../../frontend/layers/declarations.ts";
import { readPolicyFile } from "../../frontend/layers/policy-file.ts";
import { readTeamFile } from "../../frontend/layers/team-file.ts";
import { lowerPolicy } from "../../frontend/lower-policy.ts";
import { savedFile } from "../../io/read-text.ts";
import { TEAM_FILE } from "../../ir/files.ts";
import { isPresetLayer, PROJECT } from "../../ir/layer.ts";
import type { Policy } from "../../ir/policy.ts";
import { specOf } from "../../ir/rule-spec.ts";
import { readStoredPolicy } from "./stored-policy.ts";

/** Gives all that one file declares, in a form that its layout and its prose do not change. */
function declarationsIn({ layers, rules }: Policy): (file: string) => string {
  const settings = new Map(layers.map((layer) => [layer.file, layer.settings]));
  // The `presets` setting stands for their rules, which are not in the file.
  const written = rules.filter(({ layer }) => !isPresetLayer(layer));
  const byFile = groupBy(written, ({ source }) => (source.origin === "declared" ? source.file : undefined));
  return (file) => JSON.stringify([settings.get(file) ?? {}, byFile.get(file)?.map(specOf) ?? []]);
}

/** The sources that do not declare what `document` holds of them. */
export function changedSources(document: Buffer, sources: readonly { file: string; bytes: Buffer }[]): string[] {
  const stored = readStoredPolicy(document);
  const layerNames = new Map(stored.layers.map(({ file, name }) => [file, name]));
  const read = sources.map(({ file, bytes }) => {
    const saved = savedFile(file, bytes);
    const declared =
      file === TEAM_FILE ? readTeamFile(saved) : readPolicyFile(saved, () => layerNames.get(file) ?? PROJECT);
    return { file, declared: declared.value, isValid: !saved.error && !hasErrors(declared.diagnostics) };
  });
  const [was, is] = [
    declarationsIn(stored),
    declarationsIn(lowerPolicy(together(read.map(({ declared }) => declared))).value.policy),
  ];
  return read.filter(({ file, isValid }) => !isValid || was(file) !== is(file)).map(({ file }) => file);
}
