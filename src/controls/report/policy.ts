// The report's sections on the hosts, the rules and the findings.
import { joined } from "../../base/text.ts";
import type { ReportedDiagnostic } from "../../diagnostics/render/json.ts";
import { shownSource } from "../../ir/decision.ts";
import { BUILTIN, isLocalLayer, isOrgLayer } from "../../ir/layer.ts";
import { DEFINITIONS } from "../../ir/rule-spec.ts";
import type { DiagnosisInput, HostInput, ListingInput, ProblemInput, RuleInput } from "./input.ts";
import { spansOf } from "./view-helpers.ts";

function problemView({ message, remedy, blocking }: ProblemInput): object {
  return { message: spansOf(message), remedy: spansOf(remedy), blocking };
}

/** The host runs the hook only in a folder that the person has trusted, and nothing shows whether they have. */
const needsTrust = ({ problems }: HostInput): boolean => problems.some(({ code }) => code === "trust_unknown");

function stateOf(host: HostInput): string {
  if (!host.enforcing) return host.wired ? "not enforcing" : "no hook";
  return needsTrust(host) ? "once trusted" : "enforcing";
}

export function hostsView({ problems, hosts }: DiagnosisInput): object {
  const wired = hosts.filter((host) => host.wired);
  const enforcing = wired.filter((host) => host.enforcing);
  const unsure = enforcing.filter(needsTrust).length;
  const shown = hosts.filter((host) => host.wired || host.problems.length > 0);
  return {
    headline:
      wired.length === 0
        ? "No hook"
        : `${enforcing.length} of ${shown.length}${unsure > 0 ? `, ${unsure} once trusted` : ""}`,
    alarming: enforcing.length < Math.max(1, shown.length),
    anyWired: wired.length > 0,
    problems: problems.map(problemView),
    rows: shown.map((host) => ({
      title: host.title,
      state: stateOf(host),
      problems: host.problems.filter((each) => !problems.includes(each)).map(problemView),
      sharesProblem: host.wired && problems.some(({ blocking }) => blocking),
    })),
    others: joined(hosts.filter((host) => !shown.includes(host)).map(({ title }) => title)),
  };
}

/** What keeps a wired host's hook from enforcing a rule that is in force. A pending sync does not. */
function obstacleTo({ layer }: RuleInput, { problems }: HostInput): ProblemInput | undefined {
  const spared = ["out_of_sync", isLocalLayer(layer) && "observing", isOrgLayer(layer) && "bypassed"];
  return problems.find(({ code, blocking }) => blocking && !spared.includes(code));
}

/** A host whose hook runs enforces the rule. Any other has only what its native rules can say. */
function enforcementView(rule: RuleInput, hosts: readonly HostInput[]): object[] {
  const levels = new Map(Object.entries(rule.enforcement));
  for (const host of rule.waived ? [] : hosts.filter(({ wired }) => wired)) {
    const obstacle = obstacleTo(rule, host);
    const { level = "hook" } = levels.get(host.host) ?? {};
    const reason = needsTrust(host)
      ? "the hook enforces it once you trust the folder"
      : "the hook runs, and enforces it";
    if (!obstacle) levels.set(host.host, { level: "enforced", reason });
    else if (level === "hook") levels.set(host.host, { level: "advisory", reason: obstacle.message });
  }
  return Array.from(levels, ([target, { level, reason }]) => ({ target, level, reason: spansOf(reason) }));
}

export function rulesView({ rules, targets }: ListingInput, hosts: readonly HostInput[]): object {
  const isFolded = ({ layer, waived }: RuleInput): boolean => layer === BUILTIN && !waived;
  const ruleView = (rule: RuleInput): object => ({
    ...rule,
    action: rule.waived ? "waived" : (DEFINITIONS[rule.kind].label ?? rule.action),
    summary: spansOf(rule.summary),
    enforcement: enforcementView(rule, hosts),
  });
  return {
    targets: targets.map(({ name, caveat }) => ({ name, caveat: spansOf(caveat) })),
    own: rules.filter((rule) => !isFolded(rule)).map(ruleView),
    builtin: rules.filter(isFolded).map(ruleView),
  };
}

export function findingsView(findings: readonly ReportedDiagnostic[]): object {
  const rows = findings.map(({ severity, code, message, file, line }) => ({
    severity,
    code,
    message: spansOf(message),
    place: file ? shownSource({ file, line }) : "",
  }));
  return { rows };
}
