import type { Tag } from "./tokens.ts";

/** The parser's gates: choices that need more than the class of the next word, such as what a comma joins. */
export class Lookahead {
  /** `at(1)` is the next word, and `at(0)` the last one taken. */
  constructor(private readonly at: (distance: number) => Tag | undefined) {}

  private is(distance: number, ...classes: Tag["class"][]): boolean {
    const tag = this.at(distance);
    return tag !== undefined && classes.includes(tag.class);
  }

  private past(start: number, ...classes: Tag["class"][]): number {
    let distance = start;
    while (this.is(distance, ...classes)) distance++;
    return distance;
  }

  /** The sense of the joiner that comes next, and the distance to what it joins. */
  private joint(): [Tag["sense"], number] {
    const next = this.past(1, "Conjunction");
    return [next > 1 ? this.at(next - 1)?.sense : undefined, next];
  }

  endsSentence(): boolean {
    return !this.at(1) || this.is(1, "Close");
  }

  endsChain(): boolean {
    return this.endsSentence() || this.is(1, "Separator");
  }

  startsPredicate(): boolean {
    return this.is(this.past(1, "Marker"), "Mood", "Be", "Verb");
  }

  /** In "before each PR always run `x`" the main clause has begun, though no comma says so. */
  startsSubordinatePredicate(): boolean {
    if (this.is(0, "Link", "Conjunction") || this.at(0)?.sense === "reader") return this.startsPredicate();
    const next = this.at(1);
    const isImperative =
      next?.form === "plain" && (next.sense === "run" || next.sense === "use" || next.sense === "obtain");
    return this.is(1, "Be", "Verb") && !isImperative && next?.text !== "requires";
  }

  /** "edit, move or delete"; but "Before committing, run" and "Don't push, commit" are two clauses. */
  continuesVerbs(): boolean {
    const [joiner, next] = this.joint();
    if (!this.is(next, "Verb") || this.at(next)?.form !== this.at(0)?.form) return false;
    return joiner === "or" || joiner === "and" || (joiner === "comma" && this.is(next + 1, "Conjunction"));
  }

  /** Whether a marker stands between a verb and its object: "Use only `pnpm`". */
  splitsVerbFromObject(): boolean {
    return this.is(2, "Noun", "Determiner");
  }

  /** A list ends before nouns that are the subject of a new clause: "Never use `a`, `b` is faster". */
  continuesPhrases(opensClause: boolean): boolean {
    const [joiner, next] = this.joint();
    if (joiner === "but" || !this.is(next, "Noun", "Determiner") || this.at(next)?.sense === "reader") return false;
    const end = this.past(next, "Noun", "Determiner");
    const isSubject = this.is(end, "Mood", "Be", "Verb") && !(joiner === "and" && this.at(end)?.sense === "run");
    return opensClause || joiner === "or" || !isSubject;
  }

  /** In "Run `a`, and if it fails, run `b`" the condition belongs to what follows. */
  continuesModifiers(): boolean {
    const [joiner, next] = this.joint();
    if (!this.is(next, "Link", "Preposition", "Marker")) return false;
    if (joiner === undefined) return true;
    const { sense } = this.at(next) ?? {};
    if (this.is(next, "Marker")) return sense === "hedge";
    return joiner === "comma" || (joiner !== "but" && (sense === "before" || sense === "after"));
  }

  /** Whether another gerund follows: "before committing your work or opening a PR". */
  continuesSubordinate(): boolean {
    const [, next] = this.joint();
    return this.at(next)?.form === "ing";
  }
}
