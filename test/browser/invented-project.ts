import { conversation, NO_FORCE } from "../support/controls.ts";
import { KEYS } from "../support/keys.ts";
import { compiled, installLocally } from "../support/project.ts";
import { claudeLine, jsonLines } from "../support/transcripts.ts";

const POLICY = {
  name: "orchard",
  targets: ["codex", "claude", "agents-md"],
  hooks: ["claude"],
  budget: { per_conversation_usd: 8, per_day_usd: 12 },
  rules: [
    NO_FORCE,
    {
      id: "ask-to-publish",
      command: "pnpm publish",
      action: "require_approval",
      reason: "A release cannot be undone.",
    },
    { id: "use-pnpm", command: "npm", rewrite_to: "pnpm" },
    { id: "generated", paths: ["src/generated/"], action: "block", reason: "Run pnpm codegen." },
  ],
};

/** Each is an id, how many days ago it ran, its model, and its number of requests. */
const CONVERSATIONS = [
  ["3f9c1a7e", 4, "claude-sonnet-4-5", 58],
  ["b20d44c1", 3, "gpt-5", 150],
  ["7ae5d093", 2, "claude-sonnet-4-5", 126],
  ["c81f6b52", 1, "claude-haiku-4-5", 104],
  ["e4470fd8", 0, "claude-sonnet-4-5", 71],
];

const lines = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join("");

function spend(repo, [id, daysAgo, model, requests]) {
  const agent = conversation(repo, "claude", id);
  const usage = {
    input_tokens: 900,
    cache_read_input_tokens: 82_000,
    cache_creation_input_tokens: 4200,
    output_tokens: 1400,
  };
  const time = new Date(Date.now() - daysAgo * 86_400_000);
  const messages = Array.from({ length: requests }, (_, index) =>
    claudeLine({ id: `${id}-${index}`, model, usage }, time),
  );
  repo.write(agent.transcript, jsonLines(...messages));
  agent.stop();
}

/** A project in which something of every kind has happened. */
export function inventedProject() {
  const repo = compiled(POLICY, { "src/cart.ts": lines(40, "old"), "src/legacy.ts": lines(17, "old") });
  installLocally(repo);
  repo.commit();
  for (const each of CONVERSATIONS) spend(repo, each);

  const agent = conversation(repo, "claude", "e4470fd8");
  agent.prompt("Move the cart's totals into their own module");
  repo.write("src/cart.ts", lines(28, "old") + lines(3, "new"));
  repo.write("src/totals.ts", lines(34, "new"));
  agent.shell("git push --force origin main");
  agent.prompt("Add the payment provider, and commit");
  repo.write("src/pay.ts", `${lines(21, "new")}const key = "${KEYS.stripe}";\n`);
  agent.shell("git add src && git commit -m 'Take payments'");
  return repo;
}
