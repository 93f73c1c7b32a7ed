import validate from "../../../grammar/policy.schema.json?validator";
import { listOf } from "../../base/collections.ts";
import type { SourceFile, Span } from "../../base/source.ts";
import { ignoredSetting, missingKey } from "../../diagnostics/catalogue/declarations.ts";
import type { Checked, Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { PolicyTest } from "../../ir/document.ts";
import { folderOf } from "../../ir/layer.ts";
import { OPERATIONS, type Request } from "../../ir/request.ts";
import type { RuleSpec } from "../../ir/rule-spec.ts";
import { splitFrontmatter } from "../data/frontmatter.ts";
import { spansBelow } from "../data/located.ts";
import { findMergeMarkers } from "../../diagnostics/unreadable.ts";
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
