import { parseSentence } from "../../../grammar/sentence/parser.ts";
import type { Chain, Clause, Phrase, Separator } from "../../../grammar/sentence/syntax.ts";
import { weaklyMemoised } from "../../base/collections.ts";
import { oncePerStatement, type Statement } from "../outline/statement.ts";
import { withContrasts } from "./contrasts.ts";
import { coordinated } from "./coordination.ts";
import { type Directive, directivesOf } from "./directive.ts";
import { tagged } from "./tags.ts";
import { clauseText, linked, phrasesIn, some, wordsIn, wordsOf } from "./words.ts";

/** The directives between two separators, including those in brackets. */
export interface DirectiveGroup {
  readonly directives: readonly Directive[];
  readonly separator?: Separator;
  readonly statement: Statement;
}

/** The directives of a statement, in groups and as one list. */
export interface ParsedStatement {
  readonly groups: readonly DirectiveGroup[];
  readonly directives: readonly Directive[];
}

/** The text of an adjacent clause that no comma or conjunction separates. The parser failed to join the two. */
function overflowOf(clause: Clause, previous?: Clause, next?: Clause): string | undefined {
  if (next && !next.joiner && linked(clause.modifiers, "because").length === 0) return clauseText(next);
  return previous && !clause.joiner && (previous.copula || previous.verbs.length > 0)
    ? clauseText(previous)
    : undefined;
}

function directivesInChain({ clauses }: Chain, before: Directive | undefined, attachedTo?: Phrase): Directive[] {
  const directives: Directive[] = [];
  let [previous, follows] = [before, false];
  const whole = coordinated(clauses);
  const lastChoice = whole.findLastIndex(({ joiner }) => joiner === "or");
  for (const [index, clause] of whole.entries()) {
    const isChoice = clause.joiner === "or" || (clause.joiner === "comma" && index < lastChoice);
    follows ||= index > 0 && !isChoice;
    const next = whole[index + 1];
    const overflow = overflowOf(clause, whole[index - 1], next);
    const start = directives.length;
    for (const { modality, subject, verbs, objects, modifiers, constrainsSubject } of directivesOf(clause)) {
      const directive = {
        modality,
        subject,
        verbs,
        objects,
        modifiers,
        constrainsSubject,
        follows,
        attachedTo,
        overflow,
      };
      for (const each of withContrasts(directive, previous)) {
        directives.push(each === directive ? each : { ...each, attachedTo });
      }
    }
    previous = directives[start] ?? previous;
  }
  return directives;
}

/** Inserts each directive in brackets after the directive that holds the brackets. */
function withAsides(directives: readonly Directive[], seen = new Set<Phrase>()): Directive[] {
  return directives.flatMap((directive) => {
    const anchors = phrasesIn(directive).filter((each) => each.asides.length > 0 && !seen.has(each) && seen.add(each));
    if (anchors.length === 0) return directive;
    const remarks = anchors.flatMap((attachedTo) =>
      attachedTo.asides.flatMap((aside) => directivesInChain(aside, directive, attachedTo)),
    );
    return [directive, ...withAsides(remarks, seen)];
  });
}

function parse(statement: Statement): ParsedStatement {
  const { tags } = tagged(statement);
  const hasBrackets = tags.some((tag) => tag.class === "Open");
  const groups: DirectiveGroup[] = [];
  const all: Directive[] = [];
  for (const chain of parseSentence(tags)) {
    const before = groups.at(-1)?.directives.findLast(({ attachedTo }) => !attachedTo);
    const own = directivesInChain(chain, before);
    const directives = hasBrackets ? withAsides(own) : own;
    groups.push({ directives, separator: chain.separator, statement });
    all.push(...directives);
  }
  return { groups, directives: all };
}

/** A cache: statements are immutable, and a lead-in is consulted once for each of its items. */
export const parseStatement = oncePerStatement(parse);

const MAX_LABELS = 4;

/** The groups above a group, nearest first: the labels in its own sentence, then its lead-ins and headings. */
export const groupsAbove = weaklyMemoised((group: DirectiveGroup): readonly DirectiveGroup[] => {
  const { groups } = parseStatement(group.statement);
  const before = groups.slice(0, groups.indexOf(group));
  const labels = before.slice(before.findLastIndex(({ separator }) => separator === "semicolon") + 1);
  const nearest = (all: readonly DirectiveGroup[]): DirectiveGroup[] => all.slice(-MAX_LABELS).reverse();
  return nearest(labels).concat(...group.statement.leads.map((lead) => nearest(parseStatement(lead).groups)));
});

export const mainDirectives = ({ directives }: DirectiveGroup): Directive[] =>
  directives.filter(({ attachedTo }) => !attachedTo);

/** Whether a label marks what follows as an example: "Examples:", "# Wrong". */
export function introducesExample(group: DirectiveGroup): boolean {
  return mainDirectives(group).some(
    (directive) =>
      (directive.verbs.length === 0 && some(wordsOf(directive.objects).slice(-1), "example")) ||
      linked(directive.modifiers, "like").some(({ clauses }) =>
        clauses.every((clause) => wordsIn(clause).length === 0),
      ),
  );
}
