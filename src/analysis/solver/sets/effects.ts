// Commands and paths carry capabilities, so a capability rule can match them too, and can override the rules about
// them. A comparison of whole policies has to include that.
import type { CapabilityPattern, WordPattern } from "../../../ir/patterns.ts";
import type { Request } from "../../../ir/request.ts";
import type { Rule, RuleKind } from "../../../ir/rule.ts";
import { EMPTY_SYSTEM } from "../../../ir/system.ts";
import type { CapabilityRule } from "../../../kinds/capability/rule.ts";
import { commandSets } from "../../../kinds/command/sets.ts";
import { accessIn, pathSets } from "../../../kinds/protected-path/sets.ts";
import { matchesWildcard } from "../../../patterns/wildcard.ts";
import { KNOWN_CAPABILITIES } from "../../../programs/capabilities.ts";
import { effectsOfScript } from "../../../shell/effects.ts";
import { scriptOf } from "../../../shell/quote.ts";
import { requestOf } from "../../witness.ts";
import { all, any, constant, type Formula, is, type Model, NEVER, not, valueOf } from "../logic/formula.ts";
import { oneOf } from "../texts/text-set.ts";
import { COMMAND } from "../variables/command.ts";
import { CARRIED, CWD, PATH } from "../variables/text.ts";
import { matchedBy } from "./commands.ts";
import { conditionHolds, onlyInputs } from "./conditions.ts";
import { governedBy } from "./paths.ts";
import { type MatchMode, requestsOf } from "./rules.ts";

/** The kinds of request that a rule has a say in. Required checks and diff classes are compared apart. */
export function effectKindsOf({ kind }: Rule): readonly RuleKind[] {
  if (kind === "required_check" || kind === "diff_class") return [];
  return kind === "capability" ? ["capability", "command", "protected_path"] : [kind];
}

const GIT = "git.";

/** For each capability that many programs carry: one such program, and arguments that may make another carry it. */
const EXAMPLE_COMMANDS: Readonly<Record<string, { readonly program: string; readonly endings: readonly string[][] }>> =
  {
    "net.fetch": { program: "curl", endings: [["https://example.com/"]] },
    "package.install": { program: "npm", endings: [["x"], ["install", "x"], ["add", "x"], ["install"], ["add"]] },
    "email.send": { program: "sendmail", endings: [["x@example.com"]] },
  };

function names(patterns: readonly CapabilityPattern[], name: string): boolean {
  return patterns.some((pattern) => matchesWildcard(pattern.name, name));
}

function gitSubcommands(pattern: CapabilityPattern): WordPattern {
  const [start = "", ...rest] = pattern.name;
  if (start.startsWith(GIT)) return [[start.slice(GIT.length), ...rest]];
  const known = KNOWN_CAPABILITIES.filter(({ name }) => name.startsWith(GIT) && names([pattern], name));
  return known.map(({ name }) => [name.slice(GIT.length)]);
}

function carries(patterns: readonly CapabilityPattern[]): Formula {
  const subcommands = patterns.flatMap(gitSubcommands);
  const git = matchedBy({ text: "", program: [["git"]], operands: [subcommands], flags: [], closed: false }, true);
  const others = Object.keys(EXAMPLE_COMMANDS).filter((name) => names(patterns, name));
  return any([git, others.length > 0 ? is(CARRIED, oneOf(others)) : NEVER]);
}

function commandsCarrying(rule: CapabilityRule, { certain }: MatchMode): Formula {
  const { capabilities, except, condition } = rule;
  const asRun = all([
    constant(names(capabilities, "shell.run")),
    conditionHolds(condition, certain, onlyInputs(["argv", "command"])),
  ]);
  const asCarried = all([carries(capabilities), conditionHolds(condition, certain, commandSets.inputs)]);
  const spared = any([constant(names(except, "shell.run")), carries(except)]);
  return all([any([asRun, asCarried]), not(spared), governedBy(rule, CWD)]);
}

function pathsCarrying(rule: CapabilityRule, { certain }: MatchMode): Formula {
  const accesses = (["write", "read"] as const).filter(
    (each) => names(rule.capabilities, `file.${each}`) && !names(rule.except, `file.${each}`),
  );
  const condition = conditionHolds(rule.condition, certain, pathSets.inputs);
  return accesses.length === 0 ? NEVER : all([accessIn(accesses), governedBy(rule, PATH), condition]);
}

/** The requests of one kind that a rule of any kind matches. */
export function effectsOf(rule: Rule, kind: RuleKind, mode: MatchMode): Formula {
  if (rule.kind === kind) return requestsOf(rule, mode);
  if (!effectKindsOf(rule).includes(kind) || rule.kind !== "capability") return NEVER;
  return kind === "command" ? commandsCarrying(rule, mode) : pathsCarrying(rule, mode);
}

function isCarriedBy(argv: readonly string[], capability: string): boolean {
  const effects = effectsOfScript(scriptOf(argv), EMPTY_SYSTEM.root, EMPTY_SYSTEM);
  return effects.some(
    (effect) => effect.kind === "command" && effect.capabilities.some(({ name }) => name === capability),
  );
}

/** The request that a model stands for, or undefined where its command does not carry what the model says. */
export function effectOf(kind: RuleKind, model: Model): Request | undefined {
  const request = requestOf(kind, model);
  const capability = valueOf(model, CARRIED);
  const example = EXAMPLE_COMMANDS[capability];
  if (!example) return request;
  const [program = "", ...rest] = request.argv ?? [];
  const start = model.has(COMMAND.name) ? program : example.program;
  const tries = [[], ...example.endings].flatMap((words) => [
    [start, ...rest, ...words],
    [start, ...words, ...rest],
  ]);
  const argv = tries.find((each) => isCarriedBy(each, capability));
  return argv && { ...request, argv };
}
