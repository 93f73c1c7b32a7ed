import path from "node:path";
import { sync } from "../../../workspace/commands/sync.lazy.ts";
import type { CompileReport } from "../../../workspace/compile-report.ts";
import { type CommandResult, defineCommand, projectPath } from "../../command.ts";
import { showAdvice, showCandidates, showSummary } from "../../show/instructions.ts";
import { syncReport } from "./compile-report.ts";

export function compileReport(
  compiled: CompileReport,
  flags: { readonly verbose: boolean; readonly check?: boolean },
): CommandResult {
  const { candidates, doubtful, unrecognized, summary } = compiled;
  return syncReport(compiled, flags, {
    data: { candidates_found: candidates, doubtful, unrecognized, summary },
    after: () => [
      ...showCandidates([...candidates, ...doubtful], flags.verbose),
      ...showAdvice(unrecognized, flags.verbose),
      ...showSummary(summary),
    ],
  });
}

export const compileCommand = defineCommand({
  name: "compile",
  summary: "sync, and list the candidate rules in AGENTS.md",
  options: {
    source: { value: "file", repeatable: true, help: "take candidates from this file, in place of the usual ones" },
    target: { value: "name", repeatable: true, help: "generate only this target, and leave the others as they are" },
    out: { value: "folder", help: "write the outputs there, and not into the project" },
    check: { help: "write nothing; exit 1 if a file is out of date, or a rule's sentence has changed" },
  },
  async run(call) {
    const { source, target, out, check } = call.flags;
    const compiled = await sync(call.root, {
      sources: source.map((typed) => projectPath(call, typed)),
      targets: target,
      out: out === undefined ? undefined : path.resolve(call.cwd, out),
      check,
      writesCandidates: !check,
      onPhase: call.onPhase,
    });
    return compileReport(compiled, call.flags);
  },
});
