import { systemAt } from "../../src/io/system.ts";
import { decider, policyOf } from "./policy.ts";
import { project } from "./project.ts";

/** A real repository with `files` committed as far as its `.gitignore` lets them be, and its decisions, in process. */
export function onDisk(rules, files, system = {}, field = "shell") {
  const repo = project(files);
  repo.commit();
  const policy = policyOf(rules.map((rule) => ({ action: "block", ...rule })));
  const decide = (shell) => decider(policy, { ...systemAt(repo.dir), home: repo.home, ...system })({ [field]: shell });
  /** Takes lines of an outcome and a script, and gives those whose outcome is another. */
  const wrongOf = (table) =>
    table
      .trim()
      .split("\n")
      .flatMap((line) => {
        const [, expected, shell] = /(\S+) +(.*)/.exec(line)!;
        const { outcome, explanation } = decide(shell);
        return outcome === expected.replace("ask", "require_approval") ? [] : `${shell}: ${outcome}: ${explanation}`;
      });
  return { repo, decide, wrongOf };
}
