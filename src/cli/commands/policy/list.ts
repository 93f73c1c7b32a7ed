import { isChanged } from "../../../base/project-files.ts";
import { bold, dim, table, yellow } from "../../../base/style.ts";
import { counted } from "../../../base/text.ts";
import { BUILTIN } from "../../../ir/layer.ts";
import { definitionOf } from "../../../ir/rule-spec.ts";
import { KNOWN_CAPABILITIES } from "../../../programs/capabilities.ts";
import { type ListedRule, listProject, type PolicyListing } from "../../../workspace/commands/list.lazy.ts";
import { reportFindings } from "../../../workspace/reported.ts";
import { type Command, type CommandResult, defineCommand } from "../../command.ts";
import { showOutcome } from "../../show/decision.ts";
import { exitOf, problemsOf } from "./compile-report.ts";

function rowOf(rule: ListedRule, { targets }: PolicyListing): string[] {
  const action = definitionOf(rule).label ?? showOutcome(rule.action);
  return [
    rule.id,
    rule.kind,
    rule.waived ? dim("waived") : action,
    rule.stale ? `${rule.source} ${yellow("stale")}` : rule.source,
    ...targets.map(({ name }) => rule.enforcement[name]?.level ?? "-"),
  ];
}

function showDetail({ id, summary, reason, stale_reason, enforcement }: ListedRule): string[] {
  const reasons = Object.entries(enforcement).map(([target, each]) => `${target}: ${each.level}, since ${each.reason}`);
  return [
    "",
    `${bold(id)}  ${summary}`,
    ...[reason, stale_reason, ...reasons].filter(Boolean).map((line) => `  ${line}`),
  ];
}

function showRules(rules: readonly ListedRule[], listing: PolicyListing, verbose: boolean): string {
  const { targets, hooks, candidates, changes } = listing;
  const heading = ["rule", "kind", "action", "source", ...targets.map(({ name }) => name)];
  const grid = [
    table([heading, ...rules.map((rule) => rowOf(rule, listing))]),
    ...(verbose ? rules.flatMap(showDetail) : []),
    "",
    ...rules.flatMap(({ id, caveat }) => (caveat ? dim(`${id}: ${caveat}.`) : [])),
    ...targets.map(({ name, caveat }) => dim(`${name}: ${caveat}`)),
    ...hooks.flatMap(({ host, caveat }) => (caveat ? dim(`${host}: The hook enforces the rules. ${caveat}`) : [])),
    ...(verbose ? [] : [dim("--verbose gives the reason for each cell.")]),
  ];
  return [
    ...(rules.length > 0 ? grid : ["There are no rules but the built-in ones, which --builtin lists."]),
    ...(candidates.length > 0
      ? [`${counted(candidates.length, "candidate awaits", "candidates await")} \`policy adopt\`.`]
      : []),
    ...(changes.some(isChanged) ? [yellow("This is what the sources say. It is in force after `policy sync`.")] : []),
  ].join("\n");
}

function capabilitiesReport(): CommandResult {
  const rows = KNOWN_CAPABILITIES.map(({ name, inputs, description }) => [name, inputs.join(", "), description]);
  return {
    data: { capabilities: KNOWN_CAPABILITIES },
    text: () => table([["capability", "inputs", "what it is"], ...rows]),
  };
}

export const listCommand = defineCommand({
  name: "list",
  summary: "show each rule, its source, and how it is enforced",
  options: {
    builtin: { help: "list the built-in rules too" },
    capabilities: { help: "list the known capabilities instead" },
  },
  async run({ root, flags, onPhase }) {
    if (flags.capabilities) return capabilitiesReport();
    const listing = await listProject(root, { onPhase });
    const rules = listing.rules.filter(({ layer, waived }) => flags.builtin || waived || layer !== BUILTIN);
    const errors = listing.diagnostics.filter(({ severity }) => severity === "error");
    return {
      data: { rules, targets: listing.targets, hooks: listing.hooks, ...reportFindings(listing) },
      problems: problemsOf({ diagnostics: errors }, false),
      text: () => showRules(rules, listing, flags.verbose),
      exit: exitOf(listing),
    };
  },
});

export const statusCommand: Command = {
  ...listCommand,
  name: "status",
  kind: "policy.list",
  summary: "the same as list",
};
