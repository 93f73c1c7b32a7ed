// Work is counted and not timed, so that a policy gets the same findings on every machine. A unit is about the cost of
// matching one pattern against one word.

const PER_QUESTION = 600_000;
/** The limit for each question once the limit for the whole analysis is reached. */
const PER_LATE_QUESTION = 500;
const PER_ANALYSIS = 1_500_000;
const PER_RULE = 2_000;

/** Thrown when the analysis gives up on a question. The caller reports it as undecided. */
export class Undecided extends Error {}

/** A step limit for each question, and for all the questions about one policy together. */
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

  /** Returns the answer to one question, or "undecided". */
  ask<T>(question: () => T): T | "undecided" {
    return this.within(Math.min(PER_QUESTION, this.leftInAll), question);
  }

  /** Like `ask`, for a series of questions that may use all the remaining fuel. */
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
