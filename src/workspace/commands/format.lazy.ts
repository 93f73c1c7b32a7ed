import path from "node:path";
import { UserError } from "../../base/errors.ts";
import { type FileChange, readableFile, type SavedFile } from "../../base/project-files.ts";
import { type SourceFile, sourceFile } from "../../base/source.ts";
import { quoted } from "../../base/text.ts";
import { hasErrors } from "../../diagnostics/diagnostic.ts";
import { readPolicyFile } from "../../frontend/layers/policy-file.ts";
import { readProject } from "../../frontend/read-project.ts";
import { projectFilesAt } from "../../io/project-files.ts";
import { POLICY_FILE } from "../../ir/files.ts";
import { isPackLayer, PROJECT } from "../../ir/layer.ts";
import { type CompileReport, placedIn } from "../compile-report.ts";
import { planAndWrite } from "../write-plan.ts";

/** Serialises the frontmatter's declarations without their positions, for comparison. */
function declarationsOf(file: SourceFile): string {
  const declared = readPolicyFile(file, () => PROJECT).value;
  return JSON.stringify(declared, (key, value: unknown) => (key === "span" || key === "guidance" ? undefined : value));
}

async function formatted(root: string, file: SavedFile): Promise<FileChange> {
  // Prettier itself, and not a copy in our bundle, since only it can load the project's settings and plugins.
  const prettier = await import("prettier");
  const filepath = path.join(root, file.path);
  const { ignored } = await prettier.getFileInfo(filepath, { ignorePath: path.join(root, ".prettierignore") });
  const settings = await prettier.resolveConfig(filepath, { editorconfig: true });
  // After a blank line, Prettier would take the frontmatter for prose.
  const text = file.saved.replace(/^\uFEFF?\s*\n/, "");
  const after = ignored ? file.saved : await prettier.format(text, { endOfLine: "auto", ...settings, filepath });
  if (declarationsOf(sourceFile(file.path, after)) !== declarationsOf(file)) {
    throw new UserError(
      "format_failed",
      `Prettier would change the meaning of ${quoted(file.path)}, so nothing was written`,
    );
  }
  return { path: file.path, before: file.saved, after };
}

/** Formats each POLICY.md but those of packs, which must stay as they are pinned. */
export async function formatPolicies(
  root: string,
  check: boolean,
): Promise<Pick<CompileReport, "diagnostics" | "changes">> {
  const makePlan = async (): Promise<Pick<CompileReport, "diagnostics"> & { plan?: { changes: FileChange[] } }> => {
    const files = projectFilesAt(root);
    const { value, diagnostics } = readProject(files);
    if (hasErrors(diagnostics)) return { diagnostics: placedIn(files, diagnostics) };
    const policies = value.declared.layers.flatMap(({ layer: { name, file } }) =>
      file?.endsWith(POLICY_FILE) && !isPackLayer(name) ? (readableFile(files, file) ?? []) : [],
    );
    return { diagnostics: [], plan: { changes: await Promise.all(policies.map((file) => formatted(root, file))) } };
  };
  const { diagnostics, plan } = await (check ? makePlan() : planAndWrite(root, makePlan));
  return { diagnostics, changes: plan?.changes ?? [] };
}
