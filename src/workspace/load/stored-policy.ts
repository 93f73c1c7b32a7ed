import { UserError } from "../../base/errors.ts";
import type { SourceFile } from "../../base/source.ts";
import { counted } from "../../base/text.ts";
import type { Checked } from "../../diagnostics/diagnostic.ts";
import { inOneLine, placeDiagnostics } from "../../diagnostics/place.ts";
import { whyUnreadable } from "../../diagnostics/unreadable.ts";
import { orgFileRules } from "../../frontend/layers/builtin.ts";
import { type Declarations, together } from "../../frontend/layers/declarations.ts";
import { readDocument } from "../../frontend/layers/document.ts";
import { readPolicyFile } from "../../frontend/layers/policy-file.ts";
import { presetDeclarations } from "../../frontend/layers/presets.ts";
import { addLocalLayers, lowerPolicy } from "../../frontend/lower-policy.ts";
import { portablePath } from "../../io/files.ts";
import { agentkitHome } from "../../io/locations.ts";
import { savedFile } from "../../io/read-text.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import { PERSONAL } from "../../ir/layer.ts";
import type { Policy } from "../../ir/policy.ts";
import { localPolicies, type LocalPolicy } from "./policy-bytes.ts";

interface PolicySource {
  readonly path: string;
  readonly bytes: Buffer;
  readonly read: (file: SourceFile) => Checked<Declarations>;
}

/** Reads and lowers files, and throws their first error as a UserError. */
function readOrFail(sources: readonly PolicySource[], lower: (declared: Declarations) => Checked<Policy>): Policy {
  const texts = new Map<string, string>();
  const declared = sources.map(({ path, bytes, read }) => {
    const file = savedFile(path, bytes);
    texts.set(path, file.text);
    return file.error ? { value: together([]), diagnostics: [whyUnreadable(file)] } : read(file);
  });
  const lowered = lower(together(declared.map(({ value }) => value)));
  const errors = [...declared, lowered].flatMap(({ diagnostics }) =>
    diagnostics.filter(({ severity }) => severity === "error"),
  );
  const [first] = placeDiagnostics(errors, (path) => texts.get(path));
  if (!first) return lowered.value;
  const more = errors.length > 1 ? ` (and ${counted(errors.length - 1, "more error")})` : "";
  throw new UserError("invalid_policy", inOneLine(first) + more);
}

/** The policy in a policy.yaml. Without one, it is the built-in layer alone. */
export function readStoredPolicy(document: Buffer | undefined): Policy {
  return readOrFail(document ? [{ path: POLICY_DOCUMENT, bytes: document, read: readDocument }] : [], (declared) => {
    const { value, diagnostics } = lowerPolicy(declared);
    return { value: value.policy, diagnostics };
  });
}

/**
 * A preset of an `org` or personal policy gets a layer below that one, such as `org/preset/git`, so that no project can
 * waive it.
 */
function readLocalPolicy(file: SourceFile, layer: string): Checked<Declarations> {
  const { value, diagnostics } = readPolicyFile(file, () => layer);
  const presets = value.layers.flatMap((entry) => presetDeclarations(entry).rules);
  const rules = [...value.rules, ...presets.map((rule) => ({ ...rule, layer: `${layer}/${rule.layer}` }))];
  return { value: { ...value, rules }, diagnostics };
}

/** Adds what this machine brings: the `org` and personal layers, and the protection of their files. */
export function withLocalLayers(policy: Policy, local: readonly LocalPolicy[] = localPolicies()): Policy {
  const orgFiles = local.flatMap(({ layer, path }) => (layer === PERSONAL ? [] : portablePath(path)));
  return readOrFail(
    local.map(({ layer, ...source }) => ({ ...source, read: (file) => readLocalPolicy(file, layer) })),
    (declared) =>
      addLocalLayers(policy, { ...declared, rules: [...declared.rules, ...orgFileRules(orgFiles)] }, [
        `${portablePath(agentkitHome())}/`,
      ]),
  );
}
