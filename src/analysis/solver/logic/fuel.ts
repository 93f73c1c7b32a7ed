// Work is counted and not timed, so that a policy gets the same findings on every machine.
// A unit is about the cost of holding one pattern against one word.

const PER_QUESTION = 600_000;
/** What a question may still take once the whole analysis has used up its share. */
const PER_LATE_QUESTION = 500;
const PER_ANALYSIS = 1_500_000;
const PER_RULE = 2_000;

/** Thrown where a question is beyond the analysis. Whoever asked it reports it as undecided. */
export class Undecided extends Error {}

/** Bounds each question, and all the questions about one policy together. */
export class Fuel {
  private leftInAll: number;
  private leftForQuestion = 0;

  constructor(rules: number) {
    this.leftInAll = PER_ANALYSIS + PER_RULE * rules;
  }

  get left(): number {
    return this.leftForQuestion;
  }

  spend(units: number): void {
    this.leftInAll -= units;
    this.leftForQuestion -= units;
    if (this.leftForQuestion < 0) throw new Undecided();
  }

  /** Works out one answer, or else gives "undecided". */
  ask<T>(question: () => T): T | "undecided" {
    return this.within(Math.min(PER_QUESTION, this.leftInAll), question);
  }

  /** The same for a series of questions, which may take all that is left. */
  askMany<T>(questions: () => T): T | "undecided" {
    return this.within(this.leftInAll, questions);
  }

  private within<T>(units: number, work: () => T): T | "undecided" {
    const [outer, before] = [this.leftForQuestion, this.leftInAll];
    this.leftForQuestion = Math.max(PER_LATE_QUESTION, units);
    try {
      return work();
    } catch (error) {
      if (error instanceof Undecided) return "undecided";
      throw error;
    } finally {
      this.leftForQuestion = outer - (before - this.leftInAll);
    }
  }
}
