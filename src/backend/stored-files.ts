import { LIMITS } from "../base/limits.ts";
import type { ProjectFiles } from "../base/project-files.ts";
import { limitExceeded } from "../diagnostics/catalogue/files.ts";
import { type Checked, startOf } from "../diagnostics/diagnostic.ts";
import type { PolicyDocument } from "../ir/document.ts";
import { CANDIDATES, GITIGNORE, GITIGNORE_TEXT, POLICY_DOCUMENT } from "../ir/files.ts";
import type { Rule } from "../ir/rule.ts";
import type { BackEnd } from "./generate.ts";

/** The files of our own folder, by their paths. */
export function storedFiles(
  destination: ProjectFiles,
  backEnd: BackEnd,
  document: PolicyDocument,
  candidates?: { readonly rules: readonly Rule[]; readonly sources: readonly string[] },
): Checked<Record<string, string>> {
  const text = backEnd.writeDocument(document);
  const value = {
    // A person may have added to it.
    ...(!destination.has(GITIGNORE) && { [GITIGNORE]: GITIGNORE_TEXT }),
    [POLICY_DOCUMENT]: text,
    ...(candidates && { [CANDIDATES]: backEnd.writeCandidates(candidates.rules, candidates.sources) }),
  };
  const isReadable = new TextEncoder().encode(text).length <= LIMITS.sourceBytes;
  return { value, diagnostics: isReadable ? [] : [limitExceeded({ limit: "document" }, startOf(POLICY_DOCUMENT))] };
}
