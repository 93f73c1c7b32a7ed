import { badArguments } from "../../../base/errors.ts";
import { green, yellow } from "../../../base/style.ts";
import { ACTIONS } from "../../../ir/action.ts";
import { adopt, type Adoption, findCandidates } from "../../../workspace/commands/sync.lazy.ts";
import { isValid } from "../../../workspace/reported.ts";
import { defineCommand, projectPath } from "../../command.ts";
import { canAsk, clearPhase } from "../../print.ts";
import { chooseCandidates } from "../../questions.lazy.ts";
import { showSummary } from "../../show/instructions.ts";
import { syncReport } from "./compile-report.ts";

function showAdoption({ adopted, heldBack, doubtful }: Adoption): string[] {
  const nothing = doubtful.length > 0 ? "There is no sure candidate to adopt." : "There is nothing to adopt.";
  return [
    ...adopted.map((id) => `${green("adopted")} ${id}`),
    ...heldBack.map(({ id, detail }) => `${yellow("held back")} ${id}: ${detail}`),
    ...(adopted.length + heldBack.length === 0 ? [nothing] : []),
  ];
}

export const adoptCommand = defineCommand({
  name: "adopt",
  operands: "[id...]",
  summary: "choose which rules found in AGENTS.md to enforce",
  examples: ["adopt            # choose from a checklist", "adopt --all", "adopt no-curl --as require_approval"],
  options: {
    all: { help: "adopt every candidate, except doubtful and conflicting ones" },
    from: { value: "file", help: "take the candidates of this instruction file only" },
    as: { value: "action", choices: [...ACTIONS, "deny"], help: "give them this action, in place of the sentence's" },
  },
  async run(call) {
    const { root, operands, flags, onPhase } = call;
    if (flags.all && operands.length > 0) throw badArguments("give either ids or --all");
    const from = flags.from === undefined ? undefined : projectPath(call, flags.from);
    const action = flags.as === "deny" ? "block" : flags.as;

    let ids = operands.length > 0 ? operands : undefined;
    if (!ids && !flags.all) {
      if (flags.yes || !canAsk(flags)) throw badArguments("give the ids of the candidates to adopt, or --all");
      const found = await findCandidates(root, { from, onPhase });
      if (!isValid(found)) return syncReport(found, flags);
      const offered = [...found.candidates, ...found.doubtful];
      if (offered.length === 0) return { data: {}, text: () => "There is nothing to adopt." };
      clearPhase();
      ids = await chooseCandidates(offered, found.examples);
      if (!ids?.length) return { data: {}, text: () => "Nothing was adopted." };
    }

    // Unless ids were named, skip a conflicting candidate and adopt the rest.
    const holdsBack = operands.length === 0;
    const adoption = await adopt(root, { ids, holdsBack, from, action, onPhase });
    return syncReport(adoption, flags, {
      data: { adopted: adoption.adopted, held_back: adoption.heldBack, summary: adoption.summary },
      before: () => showAdoption(adoption),
      after: () => showSummary(adoption.summary),
    });
  },
});
