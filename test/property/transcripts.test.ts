import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { openAccount } from "../../src/controls/budget/account.ts";
import { capStatuses } from "../../src/controls/budget/caps.ts";
import { countTranscript } from "../../src/controls/budget/meter.lazy.ts";
import { readCharges } from "../../src/controls/budget/ledger.ts";
import { HOSTS } from "../../targets/index.ts";
import { scratchFolder } from "../support/project.ts";
import { claudeLine, jsonLines, SONNET } from "../support/transcripts.ts";

/** Each host's lines for requests with these output counts. All repeat a request, as the real ones do. */
const WRITERS = {
  claude: (outputs) =>
    outputs.flatMap((output, index) =>
      [1, output, output].map((output_tokens) =>
        claudeLine({ id: `m${index}`, model: SONNET, usage: { output_tokens } }),
      ),
    ),
  gemini: (outputs) =>
    outputs.flatMap((output, index) =>
      [null, { output }, { output }].map((tokens) => ({
        type: "gemini",
        id: `m${index}`,
        model: SONNET,
        tokens,
        text: "é",
      })),
    ),
  codex: (outputs) => [
    { type: "turn_context", payload: { model: SONNET } },
    ...outputs.flatMap((_, index) => {
      const total_token_usage = { output_tokens: outputs.slice(0, index + 1).reduce((a, b) => a + b) };
      const infos = [null, { total_token_usage }, { total_token_usage }];
      return infos.map((info) => ({ type: "event_msg", payload: { type: "token_count", info } }));
    }),
  ],
};

test.each(Object.keys(WRITERS))(
  "%s: each request counts once, wherever reading stops and whatever memo is lost",
  (host) => {
    vi.stubEnv("AGENTKIT_HOME", scratchFolder());
    const outputs = fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 1, maxLength: 8 });
    const pauses = fc.array(fc.tuple(fc.nat(400), fc.constantFrom("", "", "transcripts", "usage-tally.json")));
    fc.assert(
      fc.property(outputs, pauses, (counts, steps) => {
        const root = scratchFolder();
        const account = openAccount(root);
        const run = { format: HOSTS[host].transcript(), conversation: "c", transcript: path.join(root, "c.jsonl") };
        const spent = () => {
          countTranscript(account, run);
          return capStatuses(account, { budget: {}, prices: {} }, "c").map(({ spent_usd }) => spent_usd);
        };
        const bytes = Buffer.from(jsonLines(...WRITERS[host](counts)));
        let written = 0;
        for (const [length, lost] of steps) {
          fs.appendFileSync(run.transcript, bytes.subarray(written, (written += length)));
          spent();
          if (lost) fs.rmSync(path.join(account.folder, lost), { recursive: true, force: true });
        }
        fs.appendFileSync(run.transcript, bytes.subarray(written));

        const usd = expect.closeTo((counts.reduce((a, b) => a + b) * 15) / 1e6, 8);
        expect(spent()).toEqual([usd, usd]);
        expect(readCharges({ project: account.project }).map(({ tokens }) => tokens.output)).toEqual(counts);
      }),
      { numRuns: 40 },
    );
  },
);
