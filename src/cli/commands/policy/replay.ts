import { replayTranscripts } from "../../../hook/replay/replay.lazy.ts";
import { reportFindings } from "../../../workspace/reported.ts";
import { defineCommand } from "../../command.ts";
import { showReplay, showReplayWarnings } from "../../show/replay.ts";
import { exitOf, problemsOf } from "./compile-report.ts";

export const replayCommand = defineCommand({
  name: "replay",
  operands: "[transcript...]",
  summary: "show what each rule would have stopped in past runs",
  examples: ["replay      # finds this project's transcripts", "replay session.jsonl"],
  async run({ root, cwd, operands, flags, onPhase }) {
    const { outcome, replay } = await replayTranscripts(root, { files: operands, cwd, onPhase });
    if (replay) {
      return {
        data: replay,
        problems: () => showReplayWarnings(replay, flags.verbose),
        text: () => showReplay(replay, flags.verbose),
      };
    }
    return {
      data: reportFindings(outcome),
      problems: problemsOf(outcome, flags.verbose),
      text: () => "Nothing was replayed, since the policy has errors.",
      exit: exitOf(outcome),
    };
  },
});
