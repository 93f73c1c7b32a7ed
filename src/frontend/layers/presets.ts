// The presets are POLICY.md files that ship with the package. Their rules are compiled into policy.yaml like any other.
import { unique } from "../../base/collections.ts";
import { sourceFile } from "../../base/source.ts";
import { presetLayer } from "../../ir/layer.ts";
import type { PresetName } from "../../ir/settings.ts";
import cloud from "../../presets/cloud/POLICY.md";
import databases from "../../presets/databases/POLICY.md";
import filesystem from "../../presets/filesystem/POLICY.md";
import git from "../../presets/git/POLICY.md";
import kubernetes from "../../presets/kubernetes/POLICY.md";
import publishing from "../../presets/publishing/POLICY.md";
import secrets from "../../presets/secrets/POLICY.md";
import { POLICY_DOCUMENT, POLICY_FILE } from "../../ir/files.ts";
import { type Declarations, type LayerEntry, together } from "./declarations.ts";
import { readPolicyFile } from "./policy-file.ts";

const TEXTS: Readonly<Record<PresetName, string>> = {
  git,
  filesystem,
  secrets,
  databases,
  cloud,
  kubernetes,
  publishing,
};

/** The rules and tests of the presets that a layer turns on. Each is located at its preset's name in that layer's file. */
export function presetDeclarations({ layer, spanOf }: LayerEntry): Declarations {
  const names = layer.settings.presets ?? [];
  const source = { origin: "declared", file: layer.file ?? POLICY_DOCUMENT } as const;
  return together(
    unique(names).map((name) => {
      const span = spanOf(["presets", names.indexOf(name)]);
      const { rules, tests } = readPolicyFile(sourceFile(POLICY_FILE, TEXTS[name]), () => presetLayer(name)).value;
      return {
        layers: [],
        rules: rules.map((rule) => ({ ...rule, source, spanOf: () => span })),
        tests: tests.map((test) => ({ ...test, span })),
      };
    }),
  );
}
