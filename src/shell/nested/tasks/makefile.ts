// The recipes that GNU make would run for a target, if every target were out of date.
import { append } from "../../../base/collections.ts";
import { joinPath, resolvePath } from "../../../base/paths.ts";
import { UNKNOWN } from "../../../ir/invocation.ts";
import { isKnown } from "../../../programs/path-effects.ts";
import type { TaskStep } from "../../../programs/program.ts";
import { MakeVariables } from "./make-variables.ts";
import { type FileLine, logicalLines, type Task, type TaskFiles, type TaskLine } from "./task.ts";

interface MakeRule {
  readonly prerequisites: readonly string[];
  readonly recipe: (TaskLine & FileLine)[];
}

const ASSIGNMENT = /^(?:(?:export|override)\s+)*([^\s:=?+!]+)\s*(:{0,3}=|[?+!]=)\s*(.*)/;
const CONDITIONAL = /^(else\b\s*)?(?:if(n?)(eq|def)\b\s*(.*))?$/;

function wordsOf(text: string): string[] {
  return text.match(/[^\s|]+/g) ?? [];
}

class Makefile {
  readonly rules = new Map<string, MakeRule[]>();
  firstTarget: string | undefined;
  private readonly included = new Set<string>();

  constructor(
    readonly variables: MakeVariables,
    private readonly cwd: string,
    private readonly files: TaskFiles,
  ) {}

  include(file: string): void {
    if (this.included.has(file)) return;
    this.included.add(file);
    const lines = logicalLines(file, this.files.read(file) ?? "");
    /** For each open conditional: whether its branch is taken, and whether an earlier one was. Undefined is unknown. */
    const branches: { holds?: boolean; wasTaken?: boolean }[] = [];
    let rule: MakeRule | undefined;
    for (let at = 0, line; (line = lines[at]); at += 1) {
      const text = line.text.replace(/(?<!\\)#.*/, "").trim();
      const isSkipped = branches.some(({ holds }) => holds === false);
      const isCertain = branches.every(({ holds }) => holds);
      const defined = /^(?:(?:export|override)\s+)*define\s+([^\s:=]+)/.exec(text)?.[1];
      this.files.spend(text.length + branches.length);
      if (rule && line.text.startsWith("\t")) {
        if (!isSkipped) rule.recipe.push(line);
      } else if (defined !== undefined) {
        const start = at + 1;
        while (at < lines.length && lines[at]?.text.trim() !== "endef") at += 1;
        if (!isSkipped) this.variables.assign(defined, "=", lines.slice(start, at), isCertain);
      } else if (text === "endif") branches.pop();
      else if (text !== "" && CONDITIONAL.test(text)) {
        const previous = text.startsWith("else") ? branches.pop() : { wasTaken: false };
        const test = this.truthOf(text);
        const holds = previous?.wasTaken ? false : test && (previous?.wasTaken === false || undefined);
        branches.push({
          holds,
          wasTaken: previous?.wasTaken === false ? test : previous?.wasTaken || test || undefined,
        });
      } else if (text !== "" && !isSkipped) rule = this.readStatement(text, line, isCertain);
    }
  }

  private truthOf(conditional: string): boolean | undefined {
    const [, , negation, test, operands = ""] = CONDITIONAL.exec(conditional) ?? [];
    if (test === undefined) return true;
    const sides = test === "def" ? [`$(${operands})`, ""] : (/^\(([^,]*),\s*([^,]*)\)$/.exec(operands)?.slice(1) ?? []);
    const [left, right] = sides.map((side) => this.variables.expand(side).text.trim());
    if (left === undefined || right === undefined || /[$\0]/.test(left + right)) return undefined;
    return (left === right) === ((test === "eq") === (negation === ""));
  }

  /** Returns the rule that the statement starts, if any. */
  private readStatement(text: string, line: TaskLine & FileLine, isCertain: boolean): MakeRule | undefined {
    const [, name, operator = "", value = ""] = ASSIGNMENT.exec(text) ?? [];
    if (name !== undefined) {
      this.variables.assign(name, operator, [{ ...line, text: value }], isCertain);
      return undefined;
    }
    const [head = "", ...inline] = text.split(";");
    const expanded = this.variables.expand(head).text;
    if (/^[-s]?include\s/.test(expanded)) {
      for (const file of wordsOf(expanded).slice(1).filter(isKnown)) this.include(resolvePath(this.cwd, file));
      return undefined;
    }
    const [, targets, prerequisites = ""] = /^([^:]*)::?([^=]*)$/.exec(expanded) ?? [];
    const rule = {
      prerequisites: wordsOf(prerequisites),
      recipe: inline.length > 0 ? [{ ...line, text: inline.join(";") }] : [],
    };
    for (const target of wordsOf(targets ?? "")) {
      append(this.rules, target, rule);
      if (!/^\.[^/]*$|%/.test(target)) this.firstTarget ??= target;
    }
    return rule;
  }

  /** The target's own rules, and if none has a recipe, the first pattern rule that matches more than its `%`. */
  rulesFor(target: string): { rules: MakeRule[]; stem: string } {
    const own = this.rules.get(target) ?? [];
    this.files.spend(this.rules.size);
    for (const [pattern, rules] of own.some(({ recipe }) => recipe.length > 0) ? [] : this.rules) {
      const [head = "", tail] = pattern.split("%");
      if (tail === undefined || (pattern === "%" && own.length > 0)) continue;
      if (target.length < pattern.length || !target.startsWith(head) || !target.endsWith(tail)) continue;
      return { rules: [...own, ...rules], stem: target.slice(head.length, target.length - tail.length) };
    }
    return { rules: own, stem: UNKNOWN };
  }
}

export function makeTasks({ words, file }: TaskStep, cwd: string, files: TaskFiles): Task[] {
  const candidates = ["GNUmakefile", "makefile", "Makefile"].map((name) => joinPath(cwd, name));
  // Where the disk ignores case, `makefile` opens `Makefile`, under a name that git does not know.
  const listed = files.namesIn(cwd)?.map((name) => joinPath(cwd, name)) ?? [];
  const path = file ?? candidates.find((each) => listed.includes(each)) ?? joinPath(cwd, "Makefile");
  const variables = new MakeVariables(
    words.filter((word) => word.includes("=")),
    cwd,
    files.spend,
  );
  const makefile = new Makefile(variables, cwd, files);
  makefile.include(path);

  const visited = new Set<string>();
  const tasksOf = (target: string): Task[] => {
    if (visited.has(target)) return [];
    visited.add(target);
    const { rules, stem } = makefile.rulesFor(target);
    const prerequisites = rules.flatMap((rule) => rule.prerequisites).map((name) => name.replace("%", () => stem));
    const automatic = { "@": target, "<": prerequisites[0] ?? "", "^": prerequisites.join(" "), "*": stem };
    const lines = rules
      .flatMap(({ recipe }) => recipe)
      .map((line) => {
        const { text, sources } = variables.expand(line.text, automatic);
        return { ...line, text: text.replace(/^[ \t@+-]+/gm, ""), sources: [...line.sources, ...sources] };
      });
    const shells = makefile.rules.has(".ONESHELL") ? [lines] : lines.map((line) => [line]);
    return [
      ...prerequisites.flatMap(tasksOf),
      ...shells.map((each) => ({ file: each[0]?.file ?? path, cwd, lines: each })),
    ];
  };
  const goal = words.find((word) => !word.includes("=")) ?? variables.defaultGoal() ?? makefile.firstTarget;
  return goal === undefined ? [] : tasksOf(goal);
}
