import type { HookProblem } from "../../backend/host-setup.ts";
import { bold, dim, green, red, yellow } from "../../base/style.ts";
import { joined } from "../../base/text.ts";
import { HOST_NAMES } from "../../ir/settings.ts";
import type { Diagnosis, HostDiagnosis } from "../../workspace/setup/doctor.lazy.ts";

function showProblem({ message, remedy, blocking }: HookProblem): string[] {
  return [`  ${blocking ? red("problem") : yellow("warning")}: ${message}`, `    ${remedy}`];
}

function showState({ wired, enforcing, problems }: HostDiagnosis): string {
  if (!wired) return yellow("has no hook");
  if (!enforcing) return red("does not enforce the policy");
  const needsTrust = problems.some(({ code }) => code === "trust_unknown");
  return needsTrust ? yellow("enforces the policy once you trust the folder") : green("enforces the policy");
}

export function showDiagnosis({ problems, hosts }: Diagnosis): string[] {
  const isRelevant = (host: HostDiagnosis): boolean => host.wired || host.problems.length > 0;
  const unused = hosts.filter((host) => !isRelevant(host)).map(({ host }) => host);
  const closing = hosts.some(({ wired }) => wired)
    ? dim(`Not wired: ${joined(unused)}.`)
    : `No hook is wired. ${bold("policy init --hook HOST")} wires ${joined(HOST_NAMES, "or")}.`;
  return [
    ...(problems.length > 0 ? [bold("The policy"), ...problems.flatMap(showProblem)] : []),
    ...hosts
      .filter(isRelevant)
      .flatMap((host) => [
        `${bold(host.title)} ${showState(host)}`,
        ...host.problems.filter((each) => !problems.includes(each)).flatMap(showProblem),
      ]),
    ...(unused.length > 0 ? [closing] : []),
  ];
}
