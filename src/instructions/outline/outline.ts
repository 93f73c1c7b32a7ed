import { LIMITS } from "../../base/limits.ts";
import type { SourceFile } from "../../base/source.ts";
import type { Sentence } from "../../ir/instructions.ts";
import { fenceStatements } from "./fence.ts";
import { childrenOf, type Node, parseMarkdown } from "./markdown.ts";
import { proseStatements, tableStatements } from "./prose.ts";
import { citations, type Statement } from "./statement.ts";

type Leads = readonly Statement[];

const POINTS_FORWARD = /\b(following|these|below)\b/i;
const POINTS_BACK = /^(?!.*[;:—])(.*\b(these|above)\b|all (\w+ )?must\b)/i;
const LISTINGS = new Set(["BulletList", "OrderedList", "FencedCode", "CodeBlock", "Table"]);

/** The sentences of a paragraph that introduce a list: the last two, and an earlier one that says "the following". */
function leadsOf(sentences: Leads): Leads {
  const pointer = sentences.slice(0, -2).find(({ text }) => POINTS_FORWARD.test(text));
  return [...sentences.slice(-2).reverse(), ...(pointer ? [pointer] : [])];
}

/** Walks the blocks of a file in order, and gives each statement its lead-ins and headings. */
class Outliner {
  readonly statements: Statement[] = [];

  private readonly paragraphs = new Map<number, Statement[]>();

  constructor(private readonly file: SourceFile) {}

  document(root: Node): void {
    // Each open heading, with its own statements and those of the headings above it.
    const headings: { readonly level: number; readonly leads: Leads }[] = [];
    const above = (): Leads => headings.at(-1)?.leads ?? [];
    let section: Node[] = [];
    for (const block of childrenOf(root)) {
      const level = Number(/Heading(\d)$/.exec(block.name)?.[1] ?? 0);
      if (level === 0) {
        section.push(block);
        continue;
      }
      this.blocks(section, above(), 0);
      section = [];
      while ((headings.at(-1)?.level ?? 0) >= level) headings.pop();
      headings.push({ level, leads: [...this.add(proseStatements(block, this.file, "heading", above())), ...above()] });
    }
    this.blocks(section, above(), 0);
  }

  /** Adds the statements of these blocks. Returns the lead-ins for a fence that follows them. */
  private blocks(blocks: readonly Node[], outer: Leads, depth: number): Leads {
    if (depth > LIMITS.nesting) throw new RangeError("blocks nest too deep");
    // An unindented fence after a list item belongs to that item, and the list continues after it.
    let [forList, forFence] = [outer, outer];
    for (const block of blocks) {
      const { name } = block;
      const closing = LISTINGS.has(name) ? this.closingWords(block, outer) : [];
      switch (name) {
        case "Paragraph":
        case "Task":
          forList = forFence = [...leadsOf(this.add(this.sentences(block, outer))), ...outer];
          break;
        case "BulletList":
        case "OrderedList":
          for (const item of childrenOf(block))
            forFence = this.blocks(childrenOf(item), [...forList, ...closing], depth + 1);
          break;
        case "Blockquote":
          forList = forFence = this.blocks(childrenOf(block), outer, depth + 1);
          break;
        case "FencedCode":
        case "CodeBlock":
          this.add(fenceStatements(block, this.file, [...forFence, ...closing]));
          break;
        case "Table":
          this.add(tableStatements(block, this.file, [...forList, ...closing]));
          break;
        case "HorizontalRule":
          forList = forFence = outer;
          break;
      }
    }
    return forFence;
  }

  /** The sentences of a paragraph. They are cached, since `closingWords` must get the same objects. */
  private sentences(paragraph: Node, leads: Leads): Statement[] {
    const layout = paragraph.prevSibling?.name === "ListMark" ? "item" : "prose";
    const sentences = this.paragraphs.get(paragraph.from) ?? proseStatements(paragraph, this.file, layout, leads);
    this.paragraphs.set(paragraph.from, sentences);
    return sentences;
  }

  /** A sentence after a list that acts as its lead-in ("Never edit these."), unless another list follows it. */
  private closingWords({ nextSibling: next }: Node, leads: Leads): Leads {
    if (next?.name !== "Paragraph" || LISTINGS.has(next.nextSibling?.name ?? "")) return [];
    return this.sentences(next, leads)
      .slice(0, 1)
      .filter(({ text }) => POINTS_BACK.test(text));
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
    // A `RangeError` comes from our nesting limits, or from a stack overflow in the Markdown parser.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/**
 * Every sentence that a rule from this file could cite, for drift detection. Only the grammar can tell whether a
 * sentence depends on its context, so each is listed alone, and again after each of its contexts.
 */
export function sentencesOf(file: SourceFile): readonly Sentence[] {
  return (outlineOf(file) ?? []).flatMap(citations);
}
