// Matches the arguments of a command with the parameters of a cmdlet or a function.
import { groupBy, memoised } from "../../base/collections.ts";
import type { CommandArgument } from "./frame.ts";
import { FALSE, outputOf, text, textsIn, TRUE, type Value } from "./values.ts";

export interface Parameter {
  /** Its name, and then its aliases. */
  readonly names: readonly string[];
  readonly isSwitch: boolean;
  readonly isPositional: boolean;
  /** It also takes the positional arguments that are left over. */
  readonly takesRest?: boolean;
}

export interface BoundArgument extends CommandArgument {
  /** The name of its parameter, if it has one. */
  readonly parameter?: string;
}

export interface Binding {
  /** In the order given. Each known name is spelt in full, and has its value with it unless it is a switch. */
  readonly args: readonly BoundArgument[];
  readonly values: ReadonlyMap<string, Value>;
  /** False if PowerShell would refuse a name as unknown or ambiguous, or an argument as one too many. */
  readonly isValid: boolean;
}

/**
 * Reads a cmdlet's usage, in which `<Path>` is positional, `<Path>...` also takes the rest, `Filter=` takes a value
 * and `Force` is a switch. Aliases follow a `|`.
 */
export const parametersOf = memoised((usage: string): Parameter[] =>
  (usage.match(/\S+/g) ?? []).map((item) => ({
    names: item.match(/\w+/g) ?? [],
    isSwitch: !/[<=]/.test(item),
    isPositional: item.startsWith("<"),
    takesRest: item.endsWith("..."),
  })),
);

const COMMON = `ErrorAction|ea= WarningAction|wa= InformationAction|infa= ProgressAction|proga= ErrorVariable|ev=
  WarningVariable|wv= InformationVariable|iv= OutVariable|ov= OutBuffer|ob= PipelineVariable|pv= Verbose|vb Debug|db
  WhatIf|wi Confirm|cf`;

/** The parameters that a name may stand for. Any case and any prefix will do, and a command's own come first. */
function candidates(typed: string, parameters: readonly Parameter[]): Parameter[] {
  const name = typed.toLowerCase();
  const common = parametersOf(COMMON);
  const isExact = ({ names }: Parameter): boolean => names.some((each) => each.toLowerCase() === name);
  const isPrefix = ({ names }: Parameter): boolean => names.some((each) => each.toLowerCase().startsWith(name));
  const exact = parameters.find(isExact) ?? common.find(isExact);
  const own = exact ? [exact] : parameters.filter(isPrefix);
  return own.length > 0 ? own : common.filter(isPrefix);
}

export function bind(given: readonly CommandArgument[], parameters: readonly Parameter[]): Binding {
  const named: BoundArgument[] = [];
  let isValid = true;
  for (let at = 0, arg; (arg = given[at]); at += 1) {
    const [match, another] = arg.name === undefined ? [] : candidates(arg.name, parameters);
    if (arg.name !== undefined && (!match || another)) isValid = false;
    const takesNext = match?.isSwitch === false && !arg.value && given[at + 1]?.name === undefined;
    const value = takesNext ? given[++at]?.value : arg.value;
    // `-Force:$false` is as good as no `-Force`.
    if (match?.isSwitch && value && textsIn(value).every((word) => word === FALSE)) continue;
    const parameter = match?.names[0];
    named.push(match ? { ...arg, name: parameter, parameter, value: match.isSwitch ? undefined : value } : arg);
  }

  const taken = new Set(named.map(({ parameter }) => (parameter === "LiteralPath" ? "Path" : parameter)));
  const free = parameters.filter(({ isPositional, names }) => isPositional && !taken.has(names[0]));
  const rest = parameters.find(({ takesRest }) => takesRest);
  const args = named.map((arg): BoundArgument => {
    if (arg.name !== undefined) return arg;
    if (free.length === 0) isValid = false;
    return { ...arg, parameter: (free.shift() ?? rest)?.names[0] };
  });

  const values = new Map<string, Value>();
  for (const [parameter, each] of groupBy(args, (arg) => arg.parameter)) {
    const all = each.map(({ value }) => value ?? text(TRUE));
    if (parameter !== undefined) values.set(parameter, (all.length === 1 && all[0]) || outputOf(all));
  }
  return { args, values, isValid };
}
