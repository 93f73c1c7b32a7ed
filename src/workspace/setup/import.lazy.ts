// `policy import`: the deny and ask entries of the hosts' own files become rules of the project.
import { HOSTS } from "../../../targets/index.ts";
import { findConflicts } from "../../analysis/conflicts.ts";
import type { ForeignEntry } from "../../backend/host-setup.ts";
import { listOf } from "../../base/collections.ts";
import { composeChanges, type FileChange, filesAfter, type ProjectFiles } from "../../base/project-files.ts";
import { quoted } from "../../base/text.ts";
import { startOf } from "../../diagnostics/diagnostic.ts";
import type { PlacedDiagnostic } from "../../diagnostics/place.ts";
import type { LowerEntry } from "../../frontend/lower-policy.ts";
import { readManifest } from "../../frontend/manifest.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { severity } from "../../ir/action.ts";
import { POLICY_DOCUMENT, POLICY_FILE } from "../../ir/files.ts";
import { folderOf, PROJECT } from "../../ir/layer.ts";
import { activeRules, type Policy } from "../../ir/policy.ts";
import { type RuleSpec, specOf } from "../../ir/rule-spec.ts";
import type { Rule } from "../../ir/rule.ts";
import { readSources } from "../read-sources.ts";
import { planAndWrite } from "../write-plan.ts";
import { addToPolicy } from "./add-to-policy.ts";
import { targetsFor } from "./used-hosts.ts";

interface Origin {
  readonly host: string;
  readonly file: string;
  readonly entry: string;
}

export interface ImportReport {
  readonly imported: readonly (Origin & { readonly id: string; readonly rule: RuleSpec })[];
  readonly skipped: readonly (Origin & { readonly reason: string })[];
  /** How many entries the policy has a rule for already. */
  readonly known: number;
  readonly changes: readonly FileChange[];
  readonly diagnostics: readonly PlacedDiagnostic[];
}

interface Translated extends Origin {
  readonly spec: RuleSpec;
  readonly rule: Rule;
}

/** Every host's entries, except those that `policy sync` wrote. */
function foreignEntries(files: ProjectFiles): (ForeignEntry & Origin)[] {
  const ours = new Set(
    readManifest(files).value.flatMap(({ path, entries = [] }) =>
      entries.map(({ value }) => JSON.stringify([path, value])),
    ),
  );
  return Object.values(HOSTS)
    .flatMap(({ name, backEnd }) =>
      (backEnd().setup?.foreignEntries?.(files) ?? []).map((each) => ({ host: name, ...each })),
    )
    .filter(({ file, entry }) => !ours.has(JSON.stringify([file, entry])));
}

function freeId(spec: Omit<RuleSpec, "id">, taken: Set<string>): string {
  const [subject = ""] = listOf(spec.command ?? spec.paths ?? spec.capability);
  const words = `${subject} ${/"(.*)"/.exec(spec.condition ?? "")?.[1] ?? ""}`.toLowerCase().match(/[a-z\d]+/g) ?? [
    "any",
  ];
  const stem = [spec.action === "block" ? "no" : "ask", ...words.slice(0, 5)].join("-");
  let id = stem;
  for (let count = 2; taken.has(id); count += 1) id = `${stem}-${count}`;
  taken.add(id);
  return id;
}

/** Equal for two rules that match the same calls with the same action. */
function meaningOf(rule: Rule): string {
  return JSON.stringify({ ...specOf(rule), id: "", reason: "", priority: 0 });
}

function translate(
  files: ProjectFiles,
  policy: Policy,
  lowerEntry: LowerEntry,
): Pick<ImportReport, "skipped" | "known"> & { translated: Translated[] } {
  const ids = new Set(policy.rules.map(({ id }) => id));
  const meanings = new Set(
    activeRules(policy)
      .filter(({ layer }) => folderOf(layer) === "")
      .map(meaningOf),
  );
  const source = { origin: "declared", file: POLICY_FILE } as const;
  const place = { layer: PROJECT, source, spanOf: () => startOf(POLICY_FILE) };
  const translated: Translated[] = [];
  const skipped: ImportReport["skipped"][number][] = [];
  let known = 0;
  for (const { result, ...origin } of foreignEntries(files)) {
    if (typeof result === "string") {
      skipped.push({ ...origin, reason: result });
      continue;
    }
    const { value: rule, diagnostics } = lowerEntry({ ...place, spec: { ...result, id: "imported" } });
    const error = diagnostics.find((each) => each.severity === "error");
    if (!rule || error) skipped.push({ ...origin, reason: error?.message ?? "it gives no valid rule" });
    else if (meanings.has(meaningOf(rule))) known += 1;
    else {
      const id = freeId(result, ids);
      meanings.add(meaningOf(rule));
      translated.push({ ...origin, spec: { id, ...result }, rule: { ...rule, id } });
    }
  }
  return { translated, skipped, known };
}

/** For each new rule that has to stay out, the rule that it conflicts with. Of two new rules, the milder stays out. */
function conflicting(policy: Policy, translated: readonly Translated[]): Map<string, string> {
  const rules = translated.map(({ rule }) => rule);
  const out = new Map<string, string>();
  for (let before = -1; out.size > before;) {
    before = out.size;
    const kept = new Map(rules.filter(({ id }) => !out.has(id)).map((rule) => [rule.id, rule]));
    for (const conflict of findConflicts({ ...policy, rules: [...policy.rules, ...kept.values()] })) {
      const [mildest] = conflict.rules
        .flatMap((id) => kept.get(id) ?? [])
        .toSorted((a, b) => severity(a.action) - severity(b.action));
      if (mildest) out.set(mildest.id, conflict.rules.find((id) => id !== mildest.id) ?? "");
    }
  }
  return out;
}

/** A project that has no policy yet gets the targets that `init` would pick. */
function withRules(files: ProjectFiles, taken: readonly Translated[]): FileChange[] {
  if (taken.length === 0) return [];
  const specs = taken.map(({ spec }) => spec);
  const targets = files.has(POLICY_FILE) || files.has(POLICY_DOCUMENT) ? [] : targetsFor(files, []);
  const first = targets.length > 0 ? [addToPolicy(files, "targets", targets)] : [];
  return composeChanges(first, [addToPolicy(filesAfter(files, first), "rules", specs)]);
}

/** Adds the rules to POLICY.md, and changes no other file: they take effect at the next `policy sync`. */
export function importRules(root: string, check: boolean): Promise<ImportReport> {
  const plan = (): ImportReport & { plan?: { changes: FileChange[] } } => {
    const files = projectFilesAt(root);
    const { policy, lowerEntry, diagnostics } = readSources(root, files);
    if (!policy) return { imported: [], skipped: [], known: 0, changes: [], diagnostics };

    const { translated, skipped, known } = translate(files, policy, lowerEntry);
    const conflicts = conflicting(policy, translated);
    const taken = translated.filter(({ spec }) => !conflicts.has(spec.id));
    const heldBack = translated.flatMap(({ host, file, entry, spec }) => {
      const other = conflicts.get(spec.id);
      return other === undefined ? [] : { host, file, entry, reason: `it conflicts with rule ${quoted(other)}` };
    });
    const changes = withRules(files, taken);
    return {
      imported: taken.map(({ host, file, entry, spec }) => ({ host, file, entry, id: spec.id, rule: spec })),
      skipped: [...skipped, ...heldBack],
      known,
      changes,
      diagnostics: [],
      plan: check ? undefined : { changes },
    };
  };
  return planAndWrite(root, plan);
}
