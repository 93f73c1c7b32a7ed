// Some hosts reject a settings file that lacks a top-level property, such as `"version": 1`.
import { getNodeValue } from "jsonc-parser";
import { isRecord } from "../../base/collections.ts";
import type { SourceFile } from "../../base/source.ts";
import { type Checked, hasErrors } from "../../diagnostics/diagnostic.ts";
import type { HostEntry } from "../target.ts";
import { type MergedSettings, mergeEntries } from "./entries.ts";
import { appendEdits, applyEdits, removeEdits } from "./json-edit.ts";
import { parseSettings } from "./settings-file.ts";

const isListItem = ({ at }: HostEntry): boolean => at.length > 0;

function propertiesIn(entries: readonly HostEntry[]): Record<string, unknown> {
  return Object.fromEntries(
    entries.flatMap(({ at, value }) => (at.length === 0 && isRecord(value) ? Object.entries(value) : [])),
  );
}

function withoutProperties({ path, text }: SourceFile, properties: Record<string, unknown>): SourceFile {
  const root = parseSettings({ path, text }).value;
  const ours = root?.children?.filter(({ children }) => Object.hasOwn(properties, String(children?.[0]?.value)));
  return { path, text: root ? applyEdits(text, removeEdits(text, root, new Set(ours))) : text };
}

/** `mergeEntries`, with top-level properties. One that we added is removed only if nothing else would be left. */
export function mergeSettingsFile(
  file: SourceFile,
  previous: readonly HostEntry[],
  wanted: readonly HostEntry[],
  wereEmpty?: readonly string[],
): Checked<MergedSettings> {
  const merge = (source: SourceFile): Checked<MergedSettings> =>
    mergeEntries(source, previous.filter(isListItem), wanted.filter(isListItem), wereEmpty);
  const [ours, needed] = [propertiesIn(previous), Object.entries(propertiesIn(wanted))];
  if (wanted.length === 0 && Object.keys(ours).length > 0) {
    const emptied = merge(withoutProperties(file, ours));
    if (/^[\s{}]*$/.test(emptied.value.text ?? "")) return emptied;
  }

  const { value: merged, diagnostics } = merge(file);
  if (hasErrors(diagnostics)) return { value: { ...merged, owned: [...previous] }, diagnostics };
  const { text = "" } = merged;
  const root = needed.length > 0 ? parseSettings({ path: file.path, text }).value : undefined;
  if (!root) return { value: merged, diagnostics };
  const missing = needed.filter(([key]) => !(key in getNodeValue(root))).map(([key, value]) => ({ key, value }));
  const owned = needed.filter(([key]) => key in ours || missing.some((each) => each.key === key));
  return {
    value: {
      ...merged,
      text: missing.length > 0 ? applyEdits(text, appendEdits(text, root, missing)) : text,
      owned: [...merged.owned, ...owned.map(([key, value]) => ({ at: [], value: { [key]: value } }))],
    },
    diagnostics,
  };
}
