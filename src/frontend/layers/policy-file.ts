import validate from "../../../grammar/policy.schema.json?validator";
import { listOf } from "../../base/collections.ts";
import type { SavedFile, Unreadable } from "../../base/project-files.ts";
import type { SourceFile, Span } from "../../base/source.ts";
import { isTypoOf } from "../../base/suggest.ts";
import { ignoredSetting, missingKey } from "../../diagnostics/catalogue/declarations.ts";
import type { Checked, Diagnostic } from "../../diagnostics/diagnostic.ts";
import { findMergeMarkers } from "../../diagnostics/unreadable.ts";
import type { PolicyTest } from "../../ir/document.ts";
import { folderOf } from "../../ir/layer.ts";
import { OPERATIONS, type Request } from "../../ir/request.ts";
import type { RuleSpec } from "../../ir/rule-spec.ts";
import { findBanInFrontmatter, splitFrontmatter } from "../data/frontmatter.ts";
import { spansBelow } from "../data/located.ts";
import { checkSchema } from "../data/schema.ts";
import { unmetVersion } from "../data/versioned.ts";
import { readYaml } from "../data/yaml.ts";
import { type Declarations, SETTING_KEYS, settingKeysOf, settingsIn, together } from "./declarations.ts";

type TestSpec = Request & Pick<PolicyTest, "name" | "expect" | "rule" | "rewrite">;

interface FrontmatterData extends Record<string, unknown> {
  readonly name: string;
  readonly rules: readonly (RuleSpec | undefined)[];
  readonly tests: readonly (TestSpec | undefined)[];
}

/** Normalises a validated request: single values become lists, and `cwd` defaults to the layer's folder. */
export function requestIn(layer: string, asked: Request): Request {
  const folder = folderOf(layer);
  return {
    ...asked,
    ...(asked.argv && { argv: asked.argv.map(String) }),
    ...(asked.changed && { changed: listOf(asked.changed) }),
    ...(asked.ran && { ran: listOf(asked.ran) }),
    ...(folder !== "" && { context: { cwd: folder, ...asked.context } }),
  };
}

function testOf({ name, expect, rule, rewrite, ...asked }: TestSpec, layer: string, span: Span): PolicyTest {
  return { name, request: requestIn(layer, asked), expect, rule, rewrite, layer, span };
}

/** Reads a POLICY.md. `nameLayer` is given the file's `name`, which names the layer of a pack or a skill. */
export function readPolicyFile(file: SourceFile, nameLayer: (name?: string) => string): Checked<Declarations> {
  const markers = findMergeMarkers(file);
  if (markers) return { value: together([]), diagnostics: [markers] };
  const split = splitFrontmatter(file);
  const yaml = readYaml(file, split.value);
  if (!yaml.value) return { value: together([]), diagnostics: [...split.diagnostics, ...yaml.diagnostics] };
  // A later release may have keys that this one would call unknown.
  const tooOld = unmetVersion(yaml.value);
  if (tooOld) return { value: together([]), diagnostics: [tooOld] };

  const checked = checkSchema<FrontmatterData>(validate, yaml.value);
  const { value: data, spanOf } = checked.value;
  const layer = nameLayer(data.name);
  const diagnostics: Diagnostic[] = [...split.diagnostics, ...checked.diagnostics];
  for (const key of SETTING_KEYS.filter((each) => each in data && !settingKeysOf(layer).includes(each))) {
    diagnostics.push(
      ignoredSetting({ key, countsIn: "the POLICY.md at the root of the project" }, spanOf([key], "key")),
    );
  }

  const source = { origin: "declared", file: file.path } as const;
  const rules = (data.rules ?? []).flatMap((spec, index) =>
    spec ? { spec, layer, source, spanOf: spansBelow(spanOf, "rules", index) } : [],
  );
  const tests = (data.tests ?? []).flatMap((spec, index) => {
    if (!spec) return [];
    if (OPERATIONS.some((key) => key in spec)) return testOf(spec, layer, spanOf(["tests", index]));
    diagnostics.push(missingKey({ keys: OPERATIONS }, spanOf(["tests", index])));
    return [];
  });
  const guidance = file.text.slice(split.value.bodyStart).trim() || undefined;
  const settings = settingsIn(data, layer);
  return {
    value: { layers: [{ layer: { name: layer, file: file.path, settings, guidance }, spanOf }], rules, tests },
    diagnostics,
  };
}

// A nested POLICY.md may belong to someone else: a privacy policy, say, or a page of a website.

/** Our frontmatter keys, less those that any Markdown page may have. */
const OUR_KEYS = [...SETTING_KEYS, "rules", "tests"].filter(
  (key) => !["name", "version", "description", "mode", "presets"].includes(key),
);

/** Keys are found by regex, so that a file of ours is recognised even if its YAML is broken. */
const TOP_LEVEL_KEY = /(?:^ {0,1}|^\{ *|^ +(?="))["']?([\w-]+)["']?[ \u00A0]*[:=]/gm;

/** Whether a file has none of our rules or settings, nor a typo of one. An unreadable file counts as ours. */
export function isForeignPolicy(file: SavedFile | Unreadable): boolean {
  // A UTF-16 file gives at most one readable character.
  if (file.error && file.text.length < 2) return false;
  const { value, diagnostics } = splitFrontmatter(file);
  const frontmatter = file.text.slice(value.start, value.end);
  const keys = Array.from(frontmatter.matchAll(TOP_LEVEL_KEY), ([, key = ""]) => key);
  const isOurs = (key: string): boolean => OUR_KEYS.some((ours) => ours === key || isTypoOf(key, ours));
  return (
    diagnostics.length === 0 && !keys.some(isOurs) && !findBanInFrontmatter(file) && !frontmatter.includes("<<<<<<<")
  );
}
