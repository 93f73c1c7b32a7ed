import { isAlias, isCollection, isNode, isPair, isScalar, type Node } from "yaml";
import { LIMITS } from "../../base/limits.ts";

/** A node with its aliases expanded, with its approximate length as text and its depth. */
interface Expanded {
  readonly node: unknown;
  readonly length: number;
  readonly depth: number;
}

export interface ExceededLimit {
  readonly limit: "aliases" | "nesting";
  readonly at: Node;
}

/**
 * Replaces each alias with its anchored node, and reports a result that is too large or too deep. The library's own
 * guard counts uses, not their size, and searches the whole document for each alias.
 */
export function expandAliases(root: unknown): ExceededLimit | undefined {
  const anchors = new Map<string, Expanded>();
  let added = 0;
  let exceeded: ExceededLimit | undefined;

  const expand = (node: unknown, above: number): Expanded => {
    const anchored = isAlias(node) ? anchors.get(node.source) : undefined;
    if (isAlias(node) && anchored) {
      added += anchored.length;
      if (added > LIMITS.aliasedBytes) exceeded ??= { limit: "aliases", at: node };
      if (above + anchored.depth > LIMITS.nesting) exceeded ??= { limit: "nesting", at: node };
      return anchored;
    }
    let length = 2 + (isScalar(node) ? String(node.source).length : 0);
    let depth = 0;
    const expandPart = (part: unknown): unknown => {
      const inner = expand(part, above + 1);
      length += inner.length;
      depth = Math.max(depth, inner.depth + 1);
      return inner.node;
    };
    if (isCollection(node)) {
      node.items = node.items.map((item) =>
        isPair(item)
          ? Object.assign(item, { key: expandPart(item.key), value: expandPart(item.value) })
          : expandPart(item),
      );
    }
    if (isNode(node) && node.anchor) anchors.set(node.anchor, { node, length, depth });
    return { node, length, depth };
  };

  expand(root, 0);
  return exceeded;
}
