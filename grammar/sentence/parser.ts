// sentence    = { chain [ Separator ] }
// chain       = { clause }
// clause      = [ joiner ] modifiers [ Mood… ] [ phrases ] modifiers [ predicate ] modifiers
// predicate   = { Mood | Be | Marker } [ Verb { joiner Verb } ] [ phrases ]
// modifier    = Marker | place | Link subordinate { joiner subordinate }
// subordinate = [ phrases ] { place } [ predicate ] { place }
// place       = Preposition [ phrases ]
// phrases     = phrase { joiner phrase }
// phrase      = ( Noun | Determiner | Open sentence Close )…
//
// Every sequence of tags is a sentence: a word that does not fit its clause starts the next one.
import { EmbeddedActionsParser, EOF, type ILookaheadStrategy, type IToken, LLkLookaheadStrategy } from "chevrotain";
import { once, unique } from "../../src/base/collections.ts";
import { Lookahead } from "./lookahead.ts";
import type { Chain, Clause, Joiner, Link, Modifier, Mood, Phrase, Separator, Word } from "./syntax.ts";
import { CLASSES, type Tag, tokensOf } from "./tokens.ts";

const { Be, Close, Conjunction, Marker, Open, Preposition, Verb } = CLASSES;

interface ClauseBuilder {
  joiner?: Joiner;
  moods: Mood[];
  subject: Phrase[];
  copula: boolean;
  verbs: Word[];
  verbJoiner?: Joiner;
  objects: Phrase[];
  modifiers: Modifier[];
}

const emptyClause = (): ClauseBuilder => ({
  joiner: undefined,
  moods: [],
  subject: [],
  copula: false,
  verbs: [],
  verbJoiner: undefined,
  objects: [],
  modifiers: [],
});
const wordsOf = (token: IToken): readonly Word[] => (token.payload as Word[] | undefined) ?? [];
const senseOf = <T>(token: IToken): T => wordsOf(token)[0]?.sense as T;
const modifierOf = (link: IToken, clauses: readonly Clause[]): Modifier => ({
  link: senseOf<Link>(link),
  text: link.image,
  fronted: false,
  clauses,
});

type Optional = Parameters<ILookaheadStrategy["buildLookaheadForOptional"]>[0];

/** `sentence` and `chain` repeat rules that may be empty, which LL(k) cannot analyse, so only their gates decide. */
class GatedStrategy extends LLkLookaheadStrategy {
  override buildLookaheadForOptional(options: Optional): ReturnType<ILookaheadStrategy["buildLookaheadForOptional"]> {
    const isGated = options.prodType === "Repetition" && ["sentence", "chain"].includes(options.rule.name);
    return isGated ? () => true : super.buildLookaheadForOptional(options);
  }
}

class SentenceParser extends EmbeddedActionsParser {
  private tags: readonly Tag[] = [];

  private readonly ahead = new Lookahead((distance) => this.tagAt(distance));

  constructor() {
    super(unique(Object.values(CLASSES)), {
      lookaheadStrategy: new GatedStrategy(),
      maxLookahead: 1,
      skipValidations: true,
    });
    this.performSelfAnalysis();
  }

  parse(tags: readonly Tag[]): Chain[] {
    this.tags = tags;
    this.input = tokensOf(tags);
    return this.sentence();
  }

  /** The gates count words, and a token may hold several. */
  private tagAt(distance: number): Tag | undefined {
    const { tokenType, startOffset } = this.LA(1);
    const index = (tokenType === EOF ? this.tags.length : startOffset) + distance - 1;
    return index >= 0 && index < this.tags.length ? this.tags[index] : undefined;
  }

  private readonly sentence = this.RULE("sentence", (): Chain[] => {
    const chains: Chain[] = [];
    this.MANY({ GATE: () => !this.ahead.endsSentence(), DEF: () => chains.push(this.SUBRULE(this.chain)) });
    return chains;
  });

  private readonly chain = this.RULE("chain", (): Chain => {
    const clauses: Clause[] = [];
    this.MANY({ GATE: () => !this.ahead.endsChain(), DEF: () => clauses.push(this.SUBRULE(this.clause)) });
    return { clauses, separator: this.OPTION2(() => senseOf<Separator>(this.CONSUME(CLASSES.Separator))) };
  });

  /** In a run of conjunctions (", and then"), the last one gives the sense. */
  private readonly joiner = this.RULE("joiner", (): Joiner => {
    let joiner: Joiner = "comma";
    this.AT_LEAST_ONE(() => (joiner = senseOf(this.CONSUME(Conjunction))));
    return joiner;
  });

  private readonly clause = this.RULE("clause", (): Clause => {
    const clause = emptyClause();
    clause.joiner = this.OPTION4(() => this.SUBRULE2(this.joiner));
    this.MANY(() => {
      clause.modifiers.push({ ...this.SUBRULE(this.modifier), fronted: true });
      this.OPTION(() => this.SUBRULE(this.joiner));
    });
    this.MANY2(() => clause.moods.push(senseOf(this.CONSUME(CLASSES.Mood))));
    this.OPTION2(() => {
      clause.objects = this.SUBRULE(this.phrases, { ARGS: [true] });
      this.SUBRULE(this.modifiers, { ARGS: [clause] });
    });
    this.OPTION3({
      GATE: () => this.ahead.startsPredicate(),
      DEF: () => this.SUBRULE(this.predicate, { ARGS: [clause] }),
    });
    this.SUBRULE2(this.modifiers, { ARGS: [clause] });
    return clause;
  });

  /** A predicate turns the nouns parsed so far into the clause's subject. */
  private readonly predicate = this.RULE("predicate", (clause: ClauseBuilder = emptyClause()): void => {
    clause.subject = clause.objects;
    this.MANY(() =>
      this.OR([
        { ALT: () => clause.moods.push(senseOf(this.CONSUME(CLASSES.Mood))) },
        { ALT: () => (clause.copula = !!this.CONSUME(Be)) },
        { ALT: () => clause.modifiers.push(this.SUBRULE(this.marker)) },
      ]),
    );
    this.OPTION(() => {
      clause.verbs.push(...wordsOf(this.CONSUME(Verb)));
      this.MANY2({
        GATE: () => this.ahead.continuesVerbs(),
        DEF: () => {
          clause.verbJoiner = this.SUBRULE(this.joiner);
          clause.verbs.push(...wordsOf(this.CONSUME2(Verb)));
        },
      });
      this.OPTION2({
        GATE: () => this.ahead.splitsVerbFromObject(),
        DEF: () => clause.modifiers.push(this.SUBRULE2(this.marker)),
      });
    });
    clause.objects = this.OPTION3(() => this.SUBRULE(this.phrases)) ?? [];
  });

  private readonly modifiers = this.RULE("modifiers", (clause: ClauseBuilder = emptyClause()): void => {
    this.MANY({
      GATE: () => this.ahead.continuesModifiers(),
      DEF: () => {
        this.OPTION(() => this.SUBRULE(this.joiner));
        clause.modifiers.push(this.SUBRULE(this.modifier));
      },
    });
  });

  private readonly modifier = this.RULE("modifier", (): Modifier =>
    this.OR([
      { ALT: () => this.SUBRULE(this.marker) },
      { ALT: () => this.SUBRULE(this.place) },
      { ALT: () => this.SUBRULE(this.linked) },
    ]),
  );

  private readonly marker = this.RULE("marker", (): Modifier => {
    return modifierOf(this.CONSUME(Marker), []);
  });

  private readonly place = this.RULE("place", (): Modifier => {
    const link = this.CONSUME(Preposition);
    const objects = this.OPTION(() => this.SUBRULE(this.phrases)) ?? [];
    return modifierOf(link, [{ ...emptyClause(), objects }]);
  });

  private readonly linked = this.RULE("linked", (): Modifier => {
    const link = this.CONSUME(CLASSES.Link);
    const clauses = [this.SUBRULE(this.subordinate)];
    this.MANY({
      GATE: () => this.ahead.continuesSubordinate(),
      DEF: () => {
        this.SUBRULE(this.joiner);
        clauses.push(this.SUBRULE2(this.subordinate));
      },
    });
    return modifierOf(link, clauses);
  });

  private readonly subordinate = this.RULE("subordinate", (): Clause => {
    const clause = emptyClause();
    this.OPTION(() => clause.modifiers.push(this.SUBRULE(this.marker)));
    clause.objects = this.OPTION2(() => this.SUBRULE(this.phrases)) ?? [];
    this.MANY(() => clause.modifiers.push(this.SUBRULE(this.place)));
    this.OPTION3({
      GATE: () => this.ahead.startsSubordinatePredicate(),
      DEF: () => this.SUBRULE(this.predicate, { ARGS: [clause] }),
    });
    this.MANY2(() => clause.modifiers.push(this.SUBRULE2(this.place)));
    return clause;
  });

  private readonly phrases = this.RULE("phrases", (opensClause: boolean = false): Phrase[] => {
    const phrases = [this.SUBRULE(this.phrase)];
    this.MANY({
      GATE: () => this.ahead.continuesPhrases(opensClause),
      DEF: () => {
        const joiner = this.SUBRULE(this.joiner);
        phrases.push(this.SUBRULE2(this.phrase, { ARGS: [joiner] }));
      },
    });
    return phrases;
  });

  private readonly phrase = this.RULE("phrase", (joiner?: Joiner): Phrase => {
    const words: Word[] = [];
    const asides: Chain[][] = [];
    this.AT_LEAST_ONE(() =>
      this.OR([
        { ALT: () => words.push(...wordsOf(this.CONSUME(CLASSES.Noun))) },
        { ALT: () => asides.push(this.SUBRULE(this.aside)) },
      ]),
    );
    return { joiner, words, asides: asides.length > 0 ? asides.flat() : [] };
  });

  private readonly aside = this.RULE("aside", (): Chain[] => {
    this.CONSUME(Open);
    const chains = this.SUBRULE(this.sentence);
    this.CONSUME(Close);
    return chains;
  });
}

const sentenceParser = once(() => new SentenceParser());

export function parseSentence(tags: readonly Tag[]): readonly Chain[] {
  return sentenceParser().parse(tags);
}
