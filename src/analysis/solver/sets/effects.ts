// Commands and paths carry capabilities, so a rule about a capability has a say in them too, and can override the
// rules about them. A comparison of whole policies has to count that in.
import type { Request } from "../../../ir/request.ts";
import type { CapabilityPattern, WordPattern } from "../../../ir/patterns.ts";
import type { CapabilityRule, Rule } from "../../../ir/rule.ts";
import { EMPTY_SYSTEM } from "../../../ir/system.ts";
import { matchesWildcard } from "../../../patterns/wildcard.ts";
import { KNOWN_CAPABILITIES } from "../../../programs/capabilities.ts";
import { effectsOfScript } from "../../../shell/effects.ts";
import { scriptOf } from "../../../shell/quote.ts";
import { all, any, constant, type Formula, is, type Model, NEVER, not, valueOf } from "../logic/formula.ts";
import { oneOf } from "../texts/text-set.ts";
import { COMMAND } from "../variables/command.ts";
import { ACCESS, CARRIED, CWD, PATH } from "../variables/text.ts";
import { requestOf } from "../../witness.ts";
import { matchedBy } from "./commands.ts";
import { conditionHolds, onlyInputs } from "./conditions.ts";
import { governedBy } from "./paths.ts";
import { inputsOf, type MatchMode, requestsOf } from "./rules.ts";

/** Each sort of effect goes by the kind of rule that is about it. */
export const EFFECT_KINDS = ["capability", "command", "protected_path"] as const;

export type EffectKind = (typeof EFFECT_KINDS)[number];

const GIT = "git.";

/** For the capabilities that many programs carry: one that does, and the words that may make another do so. */
const EXAMPLE_COMMANDS: Readonly<Record<string, { readonly program: string; readonly endings: readonly string[][] }>> = {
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
    conditionHolds(condition, certain, onlyInputs(["argv"])),
  ]);
  const asCarried = all([carries(capabilities), conditionHolds(condition, certain, inputsOf({ kind: "command" }))]);
  const spared = any([constant(names(except, "shell.run")), carries(except)]);
  return all([any([asRun, asCarried]), not(spared), governedBy(rule, CWD)]);
}

function pathsCarrying(rule: CapabilityRule, { certain }: MatchMode): Formula {
  const accesses = ["write", "read"].filter(
    (each) => names(rule.capabilities, `file.${each}`) && !names(rule.except, `file.${each}`),
  );
  const condition = conditionHolds(rule.condition, certain, inputsOf({ kind: "protected_path" }));
  return accesses.length === 0 ? NEVER : all([is(ACCESS, oneOf(accesses)), governedBy(rule, PATH), condition]);
}

/** The effects of one sort that a rule of any kind matches. */
export function effectsOf(rule: Rule, kind: EffectKind, mode: MatchMode): Formula {
  if (rule.kind === kind) return requestsOf(rule, mode);
  if (rule.kind !== "capability") return NEVER;
  return kind === "command" ? commandsCarrying(rule, mode) : pathsCarrying(rule, mode);
}

function isCarriedBy(argv: readonly string[], capability: string): boolean {
  const effects = effectsOfScript(scriptOf(argv), EMPTY_SYSTEM.root, EMPTY_SYSTEM);
  return effects.some(
    (effect) => effect.kind === "command" && effect.capabilities.some(({ name }) => name === capability),
  );
}

/** The request that a model stands for, or undefined where its command does not carry what the model says. */
export function effectOf(kind: EffectKind, model: Model): Request | undefined {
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
