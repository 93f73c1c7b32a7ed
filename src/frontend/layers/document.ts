import validate from "../../../grammar/document.schema.json?validator";
import { append } from "../../base/collections.ts";
import { digestOf } from "../../base/digest.ts";
import type { SourceFile } from "../../base/source.ts";
import { invalidValue } from "../../diagnostics/catalogue/declarations.ts";
import type { Checked, Diagnostic } from "../../diagnostics/diagnostic.ts";
import { type Comments, type Dismissal, DOCUMENT_HEADER } from "../../ir/document.ts";
import { layerOfId, localId, PROJECT } from "../../ir/layer.ts";
import type { Layer } from "../../ir/policy.ts";
import type { RuleSource, SentenceSource } from "../../ir/rule.ts";
import type { RuleSpec } from "../../ir/rule-spec.ts";
import { spansBelow } from "../data/located.ts";
import { checkSchema } from "../data/schema.ts";
import { readVersioned, unmetVersion } from "../data/versioned.ts";
import { readYaml, type Yaml } from "../data/yaml.ts";
import { type Declarations, type LayerEntry, type RuleEntry, settingsIn, together } from "./declarations.ts";

type StoredSource = Partial<Omit<SentenceSource, "origin">> & { readonly origin?: string };

interface LayerData extends Record<string, unknown> {
  readonly layer: string;
  readonly file: string;
  readonly guidance?: string;
}

interface DocumentData extends Record<string, unknown> {
  readonly settings_from: string;
  readonly guidance: string;
  readonly layers: readonly (LayerData | undefined)[];
  readonly rules: readonly ((RuleSpec & { readonly source?: StoredSource }) | undefined)[];
  readonly dismissed: readonly Dismissal[];
}

/** policy.yaml as it was read. */
export interface Stored extends Declarations {
  readonly dismissed: readonly Dismissal[];
  readonly comments: Comments;
}

export const NOTHING_STORED: Stored = { ...together([]), dismissed: [], comments: { top: [], byRule: new Map() } };

// The layers that policy.yaml may hold. A rule that claimed to be built-in or personal could outrank the real ones.
const STORED_LAYER = /^(?:project$|team$|(?:folder|skill|pack|preset)\/.)/;

function sourceOf({ origin, file, text = "", digest, proposal }: StoredSource = {}): RuleSource {
  return origin === "compiled" && file !== undefined
    ? { origin, file, text, digest: digest ?? digestOf(text), proposal }
    : { origin: "declared", file };
}

/** Assigns each comment to the rule that contains it or shares its line, or else to the next rule. */
function commentsOf(text: string, { comments, spanOf }: Yaml, rules: readonly { id: string; end: number }[]): Comments {
  const top: string[] = [];
  const byRule = new Map<string, string[]>();
  const rulesStart = spanOf(["rules"], "key").start;
  const endOfLine = (offset: number): number =>
    text[offset - 1] === "\n" ? offset - 1 : `${text}\n`.indexOf("\n", offset);
  let next = 0;
  for (const { text: comment, offset } of comments.filter((each) => !DOCUMENT_HEADER.includes(each.text))) {
    while (next < rules.length && endOfLine(rules[next]?.end ?? 0) < offset) next += 1;
    const rule = offset > rulesStart ? rules[next] : undefined;
    if (rule) append(byRule, rule.id, comment.trimEnd());
    else top.push(comment.trimEnd());
  }
  return { top, byRule };
}

function storedIn(file: SourceFile, yaml: Yaml): Checked<Stored> {
  const checked = checkSchema<DocumentData>(validate, yaml);
  const { value: data, spanOf } = checked.value;
  const diagnostics: Diagnostic[] = [...checked.diagnostics];
  const isStorable = (layer: string, key: string, ...path: (string | number)[]): boolean => {
    const problem = "names a layer that is not stored here";
    if (!STORED_LAYER.test(layer)) diagnostics.push(invalidValue({ key, problem }, spanOf([...path, key])));
    return STORED_LAYER.test(layer);
  };

  const layerOf = (name: string, from: string | undefined, fields: Partial<LayerData>): Layer => ({
    name,
    file: from,
    settings: settingsIn(fields, name),
    guidance: fields.guidance,
  });
  const project = { layer: layerOf(PROJECT, data.settings_from, data), spanOf };
  const layers = (data.layers ?? []).flatMap((each, index): LayerEntry[] => {
    if (!each || !isStorable(each.layer, "layer", "layers", index)) return [];
    return [{ layer: layerOf(each.layer, each.file, each), spanOf: spansBelow(spanOf, "layers", index) }];
  });
  const rules = (data.rules ?? []).flatMap((each, index): RuleEntry[] => {
    if (!each || !isStorable(layerOfId(each.id), "id", "rules", index)) return [];
    const { source, ...spec } = each;
    const location = { layer: layerOfId(spec.id), spanOf: spansBelow(spanOf, "rules", index) };
    return [{ ...location, spec: { ...spec, id: localId(spec.id) }, source: sourceOf(source) }];
  });
  const ends = (data.rules ?? []).flatMap((each, index) =>
    each ? { id: each.id, end: spanOf(["rules", index]).end } : [],
  );
  const comments = commentsOf(file.text, yaml, ends);
  const { dismissed = [] } = data;
  return { value: { layers: [project, ...layers], rules, tests: [], dismissed, comments }, diagnostics };
}

export function readDocument(file: SourceFile): Checked<Stored> {
  const { value: yaml, diagnostics } = readVersioned(file, readYaml);
  const tooOld = yaml && unmetVersion(yaml);
  return yaml && !tooOld
    ? storedIn(file, yaml)
    : { value: NOTHING_STORED, diagnostics: tooOld ? [tooOld] : diagnostics };
}
