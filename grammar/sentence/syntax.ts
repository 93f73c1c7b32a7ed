// The syntax tree of a sentence. It records how words group; src/instructions/meaning interprets them.
import type { NOUNS, VERBS } from "./lexicon/content-words.ts";
import type { CONJUNCTIONS, DETERMINERS, LINKS, MARKERS, MOODS, PREPOSITIONS } from "./lexicon/function-words.ts";

export type Mood = keyof typeof MOODS;
export type Link = keyof typeof LINKS | keyof typeof PREPOSITIONS | keyof typeof MARKERS;
export type Joiner = keyof typeof CONJUNCTIONS | "comma";
/** A colon or an arrow leads on to what follows, a dash may, and a semicolon does not. */
export type Separator = "colon" | "dash" | "semicolon";

export type Sense =
  | keyof typeof VERBS
  | keyof typeof NOUNS
  | keyof typeof DETERMINERS
  /** The name of a command, a flag, a path or an identifier, in backticks. */
  | "code"
  /** Such a name without backticks, recognised by its shape or from the lexicon. */
  | "name"
  | "unknown";

export type VerbForm = "plain" | "s" | "ing" | "ed";

export interface Word {
  readonly text: string;
  readonly sense: Sense;
  readonly form?: VerbForm;
}

/** One member of a list of nouns: "any generated files", "the `--force` flag". */
export interface Phrase {
  readonly joiner?: Joiner;
  readonly words: readonly Word[];
  /** The parenthetical text inside or after the phrase. */
  readonly asides: readonly Chain[];
}

/** "before committing", "in `docs/`", "instead". */
export interface Modifier {
  readonly link: Link;
  /** The words of the link. */
  readonly text: string;
  /** The modifier comes before its clause. */
  readonly fronted: boolean;
  readonly clauses: readonly Clause[];
}

export interface Clause {
  readonly joiner?: Joiner;
  readonly moods: readonly Mood[];
  /** Empty unless a verb, a mood or a form of "be" follows the nouns. */
  readonly subject: readonly Phrase[];
  readonly copula: boolean;
  readonly verbs: readonly Word[];
  /** The conjunction between the last two verbs. */
  readonly verbJoiner?: Joiner;
  readonly objects: readonly Phrase[];
  readonly modifiers: readonly Modifier[];
}

/** The clauses between two separators. */
export interface Chain {
  readonly clauses: readonly Clause[];
  readonly separator?: Separator;
}
