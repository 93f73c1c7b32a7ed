import { blanked } from "../../base/text.ts";
import { baseName } from "../../base/paths.ts";
import type { SourceFile } from "../../base/source.ts";
import { findBlock } from "../../ir/agents-block.ts";
import { POLICY_FILE } from "../../ir/files.ts";
import { findFrontmatter } from "../data/frontmatter.ts";

/** An instruction file without what is not an instruction: our own block, and the frontmatter of a POLICY.md. */
export function proseOf({ path, text }: SourceFile): SourceFile {
  const block = findBlock(text);
  const frontmatter = baseName(path) === POLICY_FILE ? findFrontmatter(text) : "unclosed";
  const outsideBlock = block.state === "found" ? blanked(text, block.start, block.end) : text;
  return { path, text: frontmatter === "unclosed" ? outsideBlock : blanked(outsideBlock, 0, frontmatter.bodyStart) };
}
