import { UserError } from "../../base/errors.ts";
import type { SourceFile } from "../../base/source.ts";
import { counted } from "../../base/text.ts";
import type { Checked } from "../../diagnostics/diagnostic.ts";
import { placeDiagnostics } from "../../diagnostics/place.ts";
import { inOneLine } from "../../diagnostics/render/line.ts";
import { whyUnreadable } from "../../diagnostics/unreadable.ts";
import { type Declarations, together } from "../../frontend/layers/declarations.ts";
import { readDocument } from "../../frontend/layers/document.ts";
import { readPolicyFile } from "../../frontend/layers/policy-file.ts";
import { addLocalLayers, lowerPolicy } from "../../frontend/lower-policy.ts";
import { portablePath } from "../../io/files.ts";
import { agentkitHome } from "../../io/locations.ts";
import { savedFile } from "../../io/saved-file.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import { PERSONAL } from "../../ir/layer.ts";
import type { Policy } from "../../ir/policy.ts";
import { personalPolicyPath } from "./policy-bytes.ts";

/** Reads and lowers one file, and throws its first error as a UserError. */
function readOrFail(
  path: string,
  bytes: Buffer | undefined,
  read: (file: SourceFile) => Checked<Declarations>,
  lower: (declared: Declarations) => Checked<Policy>,
): Policy {
  const file = bytes && savedFile(path, bytes);
  const nothing = { value: together([]), diagnostics: file?.error ? [whyUnreadable(file)] : [] };
  const declared = file && !file.error ? read(file) : nothing;
  const lowered = lower(declared.value);
  const errors = [...declared.diagnostics, ...lowered.diagnostics].filter(({ severity }) => severity === "error");
  const [first] = placeDiagnostics(errors, () => file?.text);
  if (!first) return lowered.value;
  const more = errors.length > 1 ? ` (and ${counted(errors.length - 1, "more error")})` : "";
  throw new UserError("invalid_policy", inOneLine(first) + more);
}

/** The policy in a policy.yaml. Without one, it is the built-in layer alone. */
export function readStoredPolicy(document: Buffer | undefined): Policy {
  return readOrFail(POLICY_DOCUMENT, document, readDocument, (declared) => {
    const { value, diagnostics } = lowerPolicy(declared);
    return { value: value.policy, diagnostics };
  });
}

/** Adds what this machine brings: the personal layer, and the protection of its folder. */
export function withLocalLayers(policy: Policy, personal: Buffer | undefined): Policy {
  return readOrFail(
    personalPolicyPath(),
    personal,
    (file) => readPolicyFile(file, () => PERSONAL),
    (declared) => addLocalLayers(policy, declared, portablePath(agentkitHome())),
  );
}
