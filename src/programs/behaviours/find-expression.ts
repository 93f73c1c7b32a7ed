import { LIMITS } from "../../base/limits.ts";
import { once } from "../../base/collections.ts";
import { baseName } from "../../base/paths.ts";
import { listedWords } from "../../base/text.ts";
import { nameMatcher } from "../name-pattern.ts";
import { isKnown } from "../path-effects.ts";
import type { Argument } from "../program.ts";
import { regexSource } from "../search-pattern.ts";
import { regexTest } from "../search-regex.lazy.ts";

interface Candidate {
  /** The path as `find` would print it. */
  readonly path: string;
  /** The names in the candidate, if it is a folder. */
  names(): readonly string[] | undefined;
}

/** Undefined if the result depends on something that is not read, such as a file's age. */
type Truth = boolean | undefined;
/** Tests a candidate, and adds the actions that it may reach to a set. */
type Expression = (candidate: Candidate, reached: Set<FindAction>) => Truth;

export interface FindAction {
  readonly name: string;
  readonly words: readonly Argument[];
}

export const RUNS_COMMAND = /^-(?:exec|ok)(?:dir)?$/;
const OTHER_ACTION = /^-(?:delete|prune|f?print[0f]?|f?ls)$/;
const ALWAYS_TRUE = /^-(?:(?:min|max)?depth|xdev|mount|follow|regextype|true)$/;
const TAKES_VALUE = `-name -iname -lname -ilname -path -ipath -wholename -iwholename -regex -iregex -regextype -type
  -xtype -mindepth -maxdepth -amin -cmin -mmin -atime -ctime -mtime -newer -anewer -cnewer -newermt -newerct -size -perm
  -user -group -uid -gid -links -inum -samefile -fstype -printf -fprintf -fprint -fprint0 -fls`;
const takingValue = once(() => new Set(listedWords(TAKES_VALUE)));

/** The syntax depends on the system and on an option, so a path passes if it does in either of POSIX's. */
function regexTestOf(pattern: string, ignoresCase: boolean): Expression {
  // GNU's default syntax is the basic one, except that `+` and `?` repeat.
  const sources = [regexSource(pattern, "extended"), regexSource(pattern.replace(/(?<!\\)[+?]/g, "\\$&"), "basic")];
  const tests = once(() => sources.flatMap((source) => regexTest(`${ignoresCase ? "(?i)" : ""}^(?:${source})$`) ?? []));
  return ({ path }) => (tests().length === 0 ? undefined : tests().some((test) => test(path)));
}

function testOf(name: string, value: string): Expression {
  if (ALWAYS_TRUE.test(name)) return () => true;
  if (name === "-empty") return (candidate) => candidate.names()?.length === 0;
  if (name === "-type" || name === "-xtype") return (candidate) => value.includes(candidate.names() ? "d" : "f");
  if (!isKnown(value)) return () => false;
  if (name.endsWith("regex")) return regexTestOf(value, name === "-iregex");
  const [, ignoringCase, part] = /^-(i?)(name|path|wholename)$/.exec(name) ?? [];
  if (!part) return () => undefined;
  const fold = (text: string): string => (ignoringCase ? text.toLowerCase() : text);
  const matches = nameMatcher(fold(value));
  return ({ path }) => matches(fold(part === "name" ? baseName(path) : path));
}

/** Joins by "and" where `decisive` is false and by "or" where it is true, in Kleene's logic. */
function joined(parts: readonly Expression[], decisive: boolean): Expression {
  return (candidate, reached) => {
    let result: Truth = !decisive;
    for (const part of parts) {
      const truth = part(candidate, reached);
      if (truth === decisive) return decisive;
      if (truth === undefined) result = undefined;
    }
    return result;
  };
}

/** The part of a `find` command after its starting points. */
export class FindExpression {
  readonly actions: FindAction[] = [];
  /** The value of each test, by its name. */
  readonly tests = new Map<string, string>();
  readonly evaluate: Expression;
  private at = 0;

  constructor(private readonly words: readonly Argument[]) {
    const parts: Expression[] = [];
    while (this.at < words.length) parts.push(this.alternatives(0));
    this.evaluate = joined(parts, false);
  }

  /** Reads up to and past a closing bracket. */
  private alternatives(depth: number): Expression {
    const choices: Expression[][] = [[]];
    let negated = false;
    for (let word; (word = this.words[this.at++]?.text) !== undefined && word !== ")";) {
      if (word === "-o" || word === "-or") choices.push([]);
      else if (word === "!" || word === "-not") negated = !negated;
      else if (word !== "-a" && word !== "-and") {
        const term = word === "(" && depth < LIMITS.nesting ? this.alternatives(depth + 1) : this.primary(word);
        const opposite: Expression = (candidate, reached) => {
          const truth = term(candidate, reached);
          return truth === undefined ? undefined : !truth;
        };
        choices.at(-1)?.push(negated ? opposite : term);
        negated = false;
      }
    }
    return joined(
      choices.map((terms) => joined(terms, false)),
      true,
    );
  }

  private primary(name: string): Expression {
    const start = this.at;
    if (RUNS_COMMAND.test(name)) {
      while (this.at < this.words.length && !this.endsCommand()) this.at += 1;
      return this.action({ name, words: this.words.slice(start, this.at++) }, undefined);
    }
    if (takingValue().has(name)) this.at += name === "-fprintf" ? 2 : 1;
    const words = this.words.slice(start, this.at);
    if (OTHER_ACTION.test(name)) return this.action({ name, words }, true);
    this.tests.set(name, words[0]?.text ?? "");
    return testOf(name, words[0]?.text ?? "");
  }

  private endsCommand(): boolean {
    const text = this.words[this.at]?.text;
    return text === ";" || (text === "+" && this.words[this.at - 1]?.text === "{}");
  }

  private action(action: FindAction, truth: Truth): Expression {
    this.actions.push(action);
    return (_candidate, reached) => {
      reached.add(action);
      return truth;
    };
  }
}
