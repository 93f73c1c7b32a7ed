import { LIMITS } from "../../../base/limits.ts";
import type { SourceFile } from "../../../base/source.ts";
import { fenceStatements } from "./fence.ts";
import { childrenOf, type Node, parseMarkdown } from "./markdown.ts";
import { proseStatements } from "./prose.ts";
import type { Statement } from "./statement.ts";
import { tableStatements } from "./table.ts";

type Leads = readonly Statement[];

/** Walks the blocks of a file in order, and tells each statement what stands above it. */
class Outliner {
  readonly statements: Statement[] = [];

  constructor(private readonly file: SourceFile) {}

  document(root: Node): void {
    let headings: { level: number; own: Statement[] }[] = [];
    const above = (): Leads => headings.flatMap(({ own }) => own);
    let section: Node[] = [];
    for (const block of childrenOf(root)) {
      const level = Number(/Heading(\d)$/.exec(block.name)?.[1] ?? 0);
      if (level === 0) {
        section.push(block);
        continue;
      }
      this.blocks(section, above(), 0);
      section = [];
      headings = headings.filter((heading) => heading.level < level);
      headings.unshift({ level, own: this.add(proseStatements(block, this.file, "heading", above())) });
    }
    this.blocks(section, above(), 0);
  }

  /** Gives the leads that the last of the blocks leaves for a fence below it. */
  private blocks(blocks: readonly Node[], outer: Leads, depth: number): Leads {
    if (depth > LIMITS.nesting) throw new RangeError("blocks nest too deep");
    // A fence that should have been indented under an item belongs to that item, and the list goes on after it.
    let [forList, forFence] = [outer, outer];
    for (const block of blocks) {
      switch (block.name) {
        case "Paragraph":
        case "Task": {
          const layout = block.prevSibling?.name === "ListMark" ? "item" : "prose";
          const sentences = this.add(proseStatements(block, this.file, layout, outer));
          forList = forFence = [...sentences.slice(-2).reverse(), ...outer];
          break;
        }
        case "BulletList":
        case "OrderedList":
          for (const item of childrenOf(block)) forFence = this.blocks(childrenOf(item), forList, depth + 1);
          break;
        case "Blockquote":
          forList = forFence = this.blocks(childrenOf(block), outer, depth + 1);
          break;
        case "FencedCode":
        case "CodeBlock":
          this.add(fenceStatements(block, this.file, forFence));
          break;
        case "Table":
          this.add(tableStatements(block, this.file, forList));
          break;
        case "HorizontalRule":
          forList = forFence = outer;
          break;
      }
    }
    return forFence;
  }

  private add(statements: Statement[]): Statement[] {
    for (const each of statements) this.statements.push(each);
    return statements;
  }
}

/** The statements of a Markdown file, in order; undefined if it nests too deep to be read. */
export function outlineOf(file: SourceFile): readonly Statement[] | undefined {
  try {
    const outliner = new Outliner(file);
    outliner.document(parseMarkdown(file.text));
    return outliner.statements;
  } catch (error) {
    // The Markdown parser has no limit of its own, and runs out of stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
