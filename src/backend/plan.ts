import { groupBy, sortedBy, unique, uniqueBy } from "../base/collections.ts";
import { changeOf, type FileChange, isChanged, type ProjectFiles, type SavedFile } from "../base/project-files.ts";
import { type Checked, type Diagnostic, failed } from "../diagnostics/diagnostic.ts";
import { whyUnreadable } from "../diagnostics/unreadable.ts";
import { SCHEMA_VERSION } from "../ir/document.ts";
import { MANIFEST } from "../ir/files.ts";
import type { Owned } from "../ir/manifest.ts";
import { type Edited, withBlock, withEntries, withWholeFile } from "./edits.ts";
import type { Output } from "./target.ts";

export interface Plan {
  /** One for each file that we manage, changed or not, in the order of writing. */
  readonly changes: readonly FileChange[];
  /**
   * A generated.json that lists both the old and the new outputs. It is written first, so that after a crash every
   * generated file is still listed.
   */
  readonly interimManifest?: string;
}

export interface PlanInput {
  /** Our own files, such as policy.yaml, by their paths. */
  readonly stored: Readonly<Record<string, string>>;
  readonly outputs: readonly Output[];
  readonly previous: readonly Owned[];
  /** Keeps the earlier outputs that are not among `outputs`, in place of removing them. */
  readonly keepsOthers: boolean;
}

export function manifestText(outputs: readonly Owned[]): string {
  const manifest = { schema_version: SCHEMA_VERSION, outputs: sortedBy(outputs, ({ path }) => path) };
  return `${JSON.stringify(manifest, undefined, 2)}\n`;
}

export function mergeOwned(all: readonly Owned[]): Owned[] {
  return [...groupBy(all, ({ path }) => path).values()].flatMap(([first, second]) => {
    if (!first?.entries || !second?.entries) return first ?? [];
    return { ...first, entries: uniqueBy([...first.entries, ...second.entries], (entry) => JSON.stringify(entry)) };
  });
}

function editOf(
  present: SavedFile | undefined,
  claim: Owned,
  wasOurs: boolean,
  outputs: readonly Output[],
): Edited & { readonly owned?: Owned } {
  const [text] = outputs.flatMap((output) => (output.kind === "entries" ? [] : output.text));
  const owned = text === undefined ? undefined : claim;
  switch (claim.kind) {
    case "file":
      return text === undefined
        ? { value: undefined, diagnostics: [] }
        : { ...withWholeFile(present, text, wasOurs), owned };
    case "block":
      return { ...withBlock(present, text), owned };
    case "entries": {
      const wanted = outputs.flatMap((output) => (output.kind === "entries" ? output.entries : []));
      const { entries, were_empty, ...edited } = withEntries(present, claim, wanted);
      return { ...edited, owned: entries?.length ? { ...claim, entries, were_empty } : undefined };
    }
  }
}

/** Computes each file's new text from the outputs and the file's present text. It writes nothing. */
export function planChanges(files: ProjectFiles, { stored, outputs, previous, keepsOthers }: PlanInput): Checked<Plan> {
  const diagnostics: Diagnostic[] = [];
  const change = (path: string, edit: (present: SavedFile | undefined) => Edited): FileChange[] => {
    const present = files.read(path, Infinity);
    const edited = present?.error ? failed(whyUnreadable(present)) : edit(present);
    diagnostics.push(...edited.diagnostics);
    return present?.error ? [] : [changeOf(path, present, edited.value)];
  };
  const store = (path: string, text: string): FileChange[] =>
    change(path, (present) => withWholeFile(present, text, true));

  const byPath = groupBy(outputs, ({ path }) => path);
  const earlier = new Map(previous.map((each) => [each.path, each]));
  const owned = keepsOthers ? previous.filter(({ path }) => !byPath.has(path)) : [];
  const generated = unique([...byPath.keys(), ...(keepsOthers ? [] : earlier.keys())]).flatMap((path) =>
    change(path, (present) => {
      const own = byPath.get(path) ?? [];
      const kind = own[0]?.kind ?? earlier.get(path)?.kind ?? "file";
      const isBlank = kind !== "file" && present?.saved.trim() === "";
      const claim = { ...earlier.get(path), path, kind, ...(isBlank && { blank_text: present.saved }) };
      const edited = editOf(present, claim, earlier.has(path), own);
      if (edited.owned) owned.push(edited.owned);
      return { ...edited, value: edited.value ?? (present && claim.blank_text) };
    }),
  );

  const own = Object.entries(stored).flatMap(([path, text]) => store(path, text));
  const manifest = store(MANIFEST, manifestText(owned));
  const changes = [...own, ...generated, ...manifest].filter(({ before, after }) => (before ?? after) !== undefined);
  const interimManifest = manifest.some(isChanged) ? manifestText(mergeOwned([...previous, ...owned])) : undefined;
  return { value: { changes, interimManifest }, diagnostics };
}
