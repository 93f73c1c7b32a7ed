// refa is slow to load, so automata are used only for questions that no simpler method settles.
import { CharSet, DFA, type Element, FAIterators, JS, NFA, type NodeFactory, type NoParent, Words } from "refa";
import type { TextSet } from "./text-set.ts";

type Pattern = Pick<TextSet, "regex" | "isSearch">;
type Elements = NoParent<Element>[];

const OPTIONS = { maxCharacter: 0x10ffff };
const EVERY_CHARACTER = CharSet.all(OPTIONS.maxCharacter);
/** In the units of `Fuel`. */
const NODE_COST = 60;
const READABLE = Array.from("xabcdefghijklmnopqrstuvwyz0123456789", (letter) => letter.charCodeAt(0));

/** What RE2 means by the tokens that JavaScript reads otherwise. */
const RE2_TOKENS: Readonly<Record<string, string>> = {
  ".": "[^\\n]",
  "\\s": "[\\t\\n\\f\\r ]",
  "\\S": "[^\\t\\n\\f\\r ]",
  "\\A": "^",
  "\\z": "$",
  "(?P<": "(?<",
};

/** A character class, an escape, the start of a named group, or a dot. */
const TOKEN = /\[\^?\]?(?:\\.|[^\]\\])*\]|\\.|\(\?P<|\./gs;
const ESCAPED_MARK = /\\([^\w\s])/g;

function fromRe2(regex: string): { source: string; flags: string } {
  const inHex = (_: string, mark: string): string => `\\u{${mark.charCodeAt(0).toString(16)}}`;
  const source = regex
    .replace(/^\(\?i\)/, "")
    .replace(TOKEN, (token) => RE2_TOKENS[token] ?? token.replace(ESCAPED_MARK, inHex).replace("\\s", "\\t\\n\\f\\r "));
  return { source, flags: regex.startsWith("(?i)") ? "iu" : "u" };
}

const ANY_TEXT: NoParent<Element> = {
  type: "Quantifier",
  lazy: false,
  min: 0,
  max: Infinity,
  alternatives: [{ type: "Concatenation", elements: [{ type: "CharacterClass", characters: EVERY_CHARACTER }] }],
};

/** Lets any text come before a match, or after it, unless `^` or `$` forbids that. */
function opened(elements: Elements, side: "behind" | "ahead"): Elements {
  const edge = side === "behind" ? elements[0] : elements.at(-1);
  const rest = side === "behind" ? elements.slice(1) : elements.slice(0, -1);
  const beside = (outer: Elements, inner: Elements): Elements =>
    side === "behind" ? [...outer, ...inner] : [...inner, ...outer];
  if (edge?.type === "Assertion" && edge.kind === side && edge.negate) {
    const [only] = edge.alternatives[0]?.elements ?? [];
    if (only?.type === "CharacterClass" && only.characters.isAll) return rest;
  }
  if (edge?.type !== "Alternation") return beside([ANY_TEXT], elements);
  const alternatives = edge.alternatives.map((each) => ({ ...each, elements: opened(each.elements, side) }));
  return beside([{ ...edge, alternatives }], rest);
}

class Exhausted extends Error {}

/** Counts the nodes of all the automata for one question. */
class Meter {
  cost = 0;

  constructor(private readonly budget: number) {}

  of<Node>(factory: NodeFactory<Node>, extra = 0): NodeFactory<Node> {
    return {
      createNode: () => {
        this.cost += NODE_COST + extra;
        if (this.cost > this.budget) throw new Exhausted();
        return factory.createNode();
      },
    };
  }
}

/**
 * Returns undefined for syntax that only RE2 has, and for `\b` unless `orWider` is set. With it, `\b` is ignored, which
 * accepts more texts.
 */
function automatonOf({ regex, isSearch }: Pattern, orWider: boolean, meter: Meter): NFA | undefined {
  try {
    const literal = isSearch ? fromRe2(regex) : { source: regex, flags: "u" };
    const { alternatives } = JS.Parser.fromLiteral(literal).parse({ maxNodes: Infinity }).expression;
    const whole = alternatives.map((each) =>
      isSearch ? { ...each, elements: opened(opened(each.elements, "behind"), "ahead") } : each,
    );
    return NFA.fromRegex(whole, OPTIONS, { assertions: orWider ? "ignore" : "throw" }, meter.of(NFA.nodeFactory));
  } catch (error) {
    if (error instanceof Exhausted || !isSearch) throw error;
    return undefined;
  }
}

function complementOf(automaton: NFA, meter: Meter): DFA {
  // Each node of the result stands for a set of nodes, which may be all of them.
  const complement = DFA.fromFA(automaton, meter.of(DFA.nodeFactory, automaton.countNodes()));
  complement.complement();
  return complement;
}

function readable(characters: CharSet): number {
  return READABLE.find((letter) => characters.has(letter)) ?? Words.pickMostReadableCharacter(characters) ?? 0;
}

/**
 * Searches for a text that is in each of `inside` and in none of `outside`. The automata over-approximate, so `isEmpty`
 * is a proof, and `text` must be checked. With neither, the search ran over its budget.
 */
export function shortestText(
  inside: readonly Pattern[],
  outside: readonly Pattern[],
  budget: number,
): { text?: string; isEmpty: boolean; cost: number } {
  const meter = new Meter(budget);
  try {
    const automata = (patterns: readonly Pattern[], orWider: boolean): NFA[] =>
      patterns.flatMap((each) => automatonOf(each, orWider, meter) ?? []);
    const nodes = meter.of(NFA.nodeFactory);
    const within = automata(inside, true).reduce(
      (left, right) => NFA.fromIntersection(left, right, nodes),
      NFA.all(OPTIONS),
    );
    const common = automata(outside, false).reduce(
      (left, right) => NFA.fromIntersection(left, complementOf(right, meter), nodes),
      within,
    );
    const word = FAIterators.shortestWordSet(common.transitionIterator());
    return { text: word && Words.fromUnicodeToString(word.map(readable)), isEmpty: !word, cost: meter.cost };
  } catch (error) {
    // refa recurses, and a very long pattern overflows the stack.
    if (!(error instanceof Exhausted || error instanceof RangeError)) throw error;
    return { isEmpty: false, cost: meter.cost };
  }
}
