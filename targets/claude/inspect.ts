import { commentsIn } from "../../src/backend/native/settings-file.ts";
import type { ProjectFiles } from "../../src/base/project-files.ts";
import { linesOutsideFences, quoted } from "../../src/base/text.ts";
import { hiddenInstructions } from "../../src/diagnostics/catalogue/hosts.ts";
import { type Diagnostic, startOf } from "../../src/diagnostics/diagnostic.ts";
import { AGENTS_FILE } from "../../src/ir/files.ts";
import type { Policy } from "../../src/ir/policy.ts";
import { mergeSettings } from "../../src/ir/settings.ts";
import { CLAUDE_SETTINGS } from "./info.ts";

/** Claude Code's own instruction files, each with the line that imports AGENTS.md from there. */
const MEMORY_FILES = [
  { file: "CLAUDE.md", line: `@${AGENTS_FILE}` },
  { file: ".claude/CLAUDE.md", line: `@../${AGENTS_FILE}` },
];

function leadsToAgentsFile(files: ProjectFiles, { file, line }: (typeof MEMORY_FILES)[number]): boolean {
  const [memory, agents] = [files.read(file), files.read(AGENTS_FILE)];
  if (!memory || memory.error) return false;
  if (agents && !agents.error && agents.realPath === memory.realPath) return true;
  const words = linesOutsideFences(memory.text).flatMap(({ text }) => text.split(/\s+/));
  return words.some((word) => word.replace("@./", "@") === line);
}

/** Claude Code reads AGENTS.md only if the project has no CLAUDE.md, or if that imports it. */
function hiddenAgentsFile(files: ProjectFiles, policy: Policy): Diagnostic[] {
  if (!mergeSettings(policy.layers).targets.includes("agents-md")) return [];
  const present = MEMORY_FILES.filter(({ file }) => files.has(file));
  if (present.some((memory) => leadsToAgentsFile(files, memory))) return [];
  return present
    .slice(0, 1)
    .map(({ file, line }) =>
      hiddenInstructions({ file, host: "Claude Code", remedy: `add the line ${quoted(line)} to it` }, startOf(file)),
    );
}

/** Reports what keeps Claude Code from reading our settings or our block. */
export function inspectClaude(files: ProjectFiles, policy: Policy): Diagnostic[] {
  return [...commentsIn(files, CLAUDE_SETTINGS, "Claude Code"), ...hiddenAgentsFile(files, policy)];
}
