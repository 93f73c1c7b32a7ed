import { EXIT } from "../../../base/errors.ts";
import { diagnose } from "../../../workspace/setup/doctor.lazy.ts";
import { defineCommand } from "../../command.ts";
import { showDiagnosis } from "../../show/diagnosis.ts";

export const doctorCommand = defineCommand({
  name: "doctor",
  summary: "check that each agent enforces the policy on this machine",
  async run({ root, onPhase }) {
    const diagnosis = await diagnose(root, { onPhase });
    const fails =
      diagnosis.problems.some(({ code }) => code === "no_policy" || code === "unusable_policy") ||
      diagnosis.hosts.some(({ wired, enforcing }) => wired && !enforcing);
    return { data: diagnosis, text: () => showDiagnosis(diagnosis).join("\n"), exit: fails ? EXIT.invalid : EXIT.ok };
  },
});
