import type { Invocation } from "../ir/invocation.ts";
import { type ParsedCommand, readCommand } from "./read-invocation.ts";
import { parseUsage } from "./usage.ts";

/** Commands that take the same operands, and give these flags the same meaning wherever the table lists them. */
interface EquivalentCommands {
  readonly commands: string;
  readonly flags: string;
  /** Whether the operands have to be there, or have to be absent. */
  readonly operands?: "some" | "none";
}

const SAVING = "-D -E -O -g --save-dev --save-exact --save-optional --save-peer --dev --exact --global";
const INSTALLING = "--ignore-scripts --offline --prefer-offline --registry --production --frozen-lockfile --silent";

const EQUIVALENTS: readonly EquivalentCommands[] = [
  {
    commands: "npm install, pnpm install, pnpm add, yarn add, bun add, bun install",
    flags: `${SAVING} ${INSTALLING}`,
    operands: "some",
  },
  { commands: "npm install, pnpm install, yarn install, bun install, yarn", flags: INSTALLING, operands: "none" },
  { commands: "npm uninstall, pnpm remove, yarn remove, bun remove", flags: "-D -g --save-dev --global" },
  { commands: "npm run, pnpm run, yarn run, bun run", flags: "-s --silent --if-present" },
  { commands: "npm test, pnpm test, yarn test", flags: "-s --silent" },
  { commands: "npm start, pnpm start, yarn start", flags: "-s --silent" },
  { commands: "npm update, pnpm update", flags: "-g --global" },
  { commands: "npm ls, pnpm list", flags: "-g --global --depth" },
  { commands: "npm audit, pnpm audit", flags: "", operands: "none" },
  { commands: "npm outdated, pnpm outdated", flags: "" },
  { commands: "npm publish, pnpm publish", flags: "--tag --access --otp" },
  { commands: "npm, pnpm, yarn, bun", flags: "-v --version", operands: "none" },
  { commands: "npx, pnpx, bunx, pnpm dlx, pnpm exec, yarn dlx, yarn exec, bun x, npm exec", flags: "" },
  { commands: "pip install, uv pip install", flags: "-r -c -e -U -q --upgrade --requirement --editable --index-url" },
  { commands: "pip uninstall, uv pip uninstall, uv remove, poetry remove, pdm remove", flags: "" },
  { commands: "pip install, uv add, poetry add, pdm add, pipenv install", flags: "--dev --group", operands: "some" },
  { commands: "poetry run, uv run, pdm run, pipenv run, hatch run", flags: "" },
  { commands: "python, uv run", flags: "-m" },
  { commands: "pipx run, uvx, uv tool run", flags: "" },
  { commands: "pipx install, uv tool install", flags: "" },
  { commands: "black, ruff format", flags: "--check --diff --line-length" },
  { commands: "git checkout, git switch", flags: "-q --quiet" },
  {
    commands: "cargo test, cargo nextest run",
    flags: "-p --package --workspace --release --features --all-features --lib",
  },
  { commands: "rm, trash, trash-put", flags: "" },
];

/** Commands whose arguments are known to mean something else to the command that would replace them. */
interface Difference {
  readonly from: string;
  readonly to: string;
  /** The difference applies only if the rewrite keeps one of these flags. */
  readonly flags?: string;
  /** The difference applies only if the first operand is a file. */
  readonly runsFile?: boolean;
}

const DIFFERENCES: readonly Difference[] = [
  { from: "npm", to: "pnpm, yarn", flags: "-w --workspace -ws --workspaces --omit --include" },
  { from: "npm", to: "bun", flags: "-w --workspace -ws --workspaces --include" },
  { from: "pnpm", to: "npm, yarn, bun", flags: "-w --workspace-root" },
  { from: "pnpm, bun", to: "npm, yarn", flags: "-F --filter" },
  { from: "pnpm", to: "npm, yarn", flags: "-r --recursive" },
  { from: "npm test, pnpm test, yarn test", to: "bun test" },
  { from: "bun test", to: "npm test, pnpm test, yarn test" },
  { from: "bun run, bun", to: "npm, pnpm, yarn", runsFile: true },
  { from: "grep", to: "rg", flags: "-r -R -E -L -h -s -I -z" },
];

/** Programs that stand in for one another with all their arguments. */
const DROP_INS = [
  "terraform tofu",
  "docker podman nerdctl",
  "conda mamba micromamba",
  "mvn mvnw",
  "gradle gradlew",
  "make gmake",
  "sed gsed",
  "awk gawk",
].map((names) => names.split(" "));

/** `python3.12` is `python`, and `docker-compose` is `docker compose`. */
function programWords({ invocation: { program } }: ParsedCommand): string[] {
  const name = program.replace(/^(python|pip)[\d.]+$/, "$1");
  const [first = name, ...rest] = /^(?:docker|podman)-compose$/.test(name) ? name.split("-") : [name];
  return [DROP_INS.find((names) => names.includes(first))?.[0] ?? first, ...rest];
}

/** The program, its subcommands by their first names, and then its other operands. */
function wordsOf(parsed: ParsedCommand): string[] {
  const subcommand = parsed.entries.slice(1).map(({ names }) => names[0] ?? "");
  return [...programWords(parsed), ...subcommand, ...operandsOf(parsed)];
}

function operandsOf({ roleWords }: ParsedCommand): string[] {
  return roleWords.filter(({ isOperand }) => isOperand).map(({ text }) => text);
}

function commandOf(parsed: ParsedCommand): string {
  const words = wordsOf(parsed);
  return words.slice(0, words.length - operandsOf(parsed).length).join(" ");
}

function isOneOf({ commands, operands }: Omit<EquivalentCommands, "flags">, words: readonly string[]): boolean {
  if (!commands.includes(words[0] ?? "")) return false;
  return commands.split(", ").some((command) => {
    const named = command.split(" ");
    const left = words.length - named.length;
    const fits = operands === undefined || left > 0 === (operands === "some");
    return fits && named.every((word, at) => words[at] === word);
  });
}

function isWrapped(before: Invocation, after: Invocation): boolean {
  const added = after.argv.length - before.argv.length;
  return added > 0 && before.argv.every((word, at) => after.argv[added + at] === word);
}

/** The flags that a rewrite leaves as they were typed. */
function carriedFlags(before: Invocation, after: Invocation): Invocation["flags"] {
  const kept = new Set(after.argv.slice(1));
  return before.flags.filter(({ index }) => kept.has(before.argv[index] ?? ""));
}

/** Whether the rewritten command is known to mean something other than the original. */
export function changesMeaning(before: Invocation, after: Invocation): boolean {
  // A word that implies the replaced flag, as `+main` implies `--force`, carries more than that flag and cannot be
  // dropped.
  if (before.flags.some(({ implied, index }) => implied && !after.argv.includes(before.argv[index] ?? ""))) return true;
  const [old, made] = [readCommand(before.argv, before.program), readCommand(after.argv)];
  const carried = carriedFlags(before, after).map(({ spellings: [typed = ""] }) => typed);
  const hasFile = /\.[cm]?[jt]sx?$|^\.{0,2}\//.test(operandsOf(old)[0] ?? "");
  const [oldWords, newWords] = [wordsOf(old), wordsOf(made)];
  return DIFFERENCES.some(
    ({ from, to, flags, runsFile }) =>
      isOneOf({ commands: from }, oldWords) &&
      isOneOf({ commands: to }, newWords) &&
      (!flags || flags.split(" ").some((flag) => carried.includes(flag))) &&
      (!runsFile || (hasFile && from.split(", ").includes(commandOf(old)))),
  );
}

/** Whether the arguments that a rewrite carries over are known to mean the same to the new command. */
export function keepsMeaning(before: Invocation, after: Invocation): boolean {
  if (changesMeaning(before, after)) return false;
  const [old, made] = [readCommand(before.argv, before.program), readCommand(after.argv)];
  if (isWrapped(before, after) || commandOf(old) === commandOf(made)) return true;

  const kept = new Set(after.argv.slice(1));
  const flags = carriedFlags(before, after);
  const keepsOperands = before.operands.some(({ index }) => kept.has(before.argv[index] ?? ""));
  // npm passes on only what follows `--`, where the others pass on the dashes too.
  if (kept.has("--") && before.argv.includes("--")) return false;
  if (flags.length === 0 && !keepsOperands) return true;

  const isListed = (flag: string): boolean =>
    made.entries.some(({ program }) => parseUsage(program.usage ?? "").options.has(flag));
  const [oldWords, newWords] = [wordsOf(old), wordsOf(made)];
  return EQUIVALENTS.some(
    (equivalent) =>
      isOneOf(equivalent, oldWords) &&
      isOneOf(equivalent, newWords) &&
      flags.every(({ spellings: [typed = ""] }) => equivalent.flags.split(" ").includes(typed) && isListed(typed)),
  );
}
