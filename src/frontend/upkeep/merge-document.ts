// A structural three-way merge of policy.yaml, for when git could not merge its lines.
import { sortedBy, unique, uniqueBy } from "../../base/collections.ts";
import { mapSides, mergeByKey, type Sides } from "../../base/three-way.ts";
import type { PolicyDocument } from "../../ir/document.ts";
import { PROJECT, qualifiedId } from "../../ir/layer.ts";
import type { LayerEntry, RuleEntry } from "../layers/declarations.ts";
import type { Stored } from "../layers/document.ts";
import { lowerPolicy } from "../lower-policy.ts";
import { livesInDocument } from "../read-project.ts";

const idOf = ({ layer, spec }: RuleEntry): string => qualifiedId(layer, spec.id);

/** Merges hand-written settings key by key. The next sync reads all other settings from their sources again. */
function mergeLayers(sides: Sides<Stored>): LayerEntry[] | undefined {
  const layers = uniqueBy([...sides.ours.layers, ...sides.theirs.layers], ({ layer }) => layer.name);
  const handWritten = mapSides(sides, (side) => {
    const project = side.layers.find(({ layer }) => layer.name === PROJECT && layer.file === undefined);
    return Object.entries({ ...project?.layer.settings, guidance: project?.layer.guidance });
  });
  const merged = mergeByKey(handWritten, ([key]) => key);
  if (!merged) return undefined;
  const { guidance, ...settings } = Object.fromEntries(merged);
  // A layer is dropped if either side removed its file.
  const isRemoved = ({ layer }: LayerEntry): boolean => {
    const { base, ours, theirs } = mapSides(sides, (side) =>
      side.layers.some((each) => each.layer.file === layer.file),
    );
    return layer.name !== PROJECT && base && !(ours && theirs);
  };
  return layers
    .filter((entry) => !isRemoved(entry))
    .map((entry) =>
      entry.layer.file === undefined
        ? { ...entry, layer: { name: PROJECT, settings, guidance: guidance as string | undefined } }
        : entry,
    );
}

/** Undefined if both sides changed the same rule or setting, and policy.yaml is its only source. */
export function mergeDocuments(sides: Sides<Stored>): PolicyDocument | undefined {
  const { ours, theirs } = sides;
  // Compare specs only. The next sync takes the wording of each sentence from the merged instruction file.
  const owned = mergeByKey(
    mapSides(sides, ({ rules }) => rules.filter(livesInDocument)),
    idOf,
    ({ spec }) => spec,
  );
  const declared = mergeByKey(
    mapSides(sides, ({ rules }) => rules.filter((each) => !livesInDocument(each))),
    idOf,
    () => true,
  );
  const dismissed = mergeByKey(
    mapSides(sides, (side) => side.dismissed),
    ({ proposal }) => proposal,
    () => true,
  );
  const layers = mergeLayers(sides);
  if (!owned || !declared || !dismissed || !layers) return undefined;

  const { policy } = lowerPolicy({ layers, rules: uniqueBy([...owned, ...declared], idOf), tests: [] }).value;
  const mergeComments = (linesOf: (side: Stored) => readonly string[]): string[] =>
    mergeByKey(mapSides(sides, linesOf), (line) => line) ?? [];
  const commented = unique([...ours.comments.byRule.keys(), ...theirs.comments.byRule.keys()]);
  const comments = {
    top: mergeComments((side) => side.comments.top),
    byRule: new Map(commented.map((id) => [id, mergeComments((side) => side.comments.byRule.get(id) ?? [])])),
  };
  return { policy, dismissed: sortedBy(dismissed, ({ id }) => id), comments };
}
