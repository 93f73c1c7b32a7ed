import { describe, expect, it } from "vitest";
import { spliceScript } from "../../../src/shell/splice.ts";
import { effectsOf } from "../../support/effects.ts";

/** Replaces each word that `replacements` has, in every command that starts with `npm`. */
function spliced(script, replacements) {
  const commands = effectsOf("command", script).filter(({ invocation }) => invocation.program === "npm");
  const editsOf = ({ invocation }) =>
    invocation.argv.flatMap((word, index) => (replacements[word] ? { index, words: replacements[word] } : []));
  return spliceScript(
    script,
    commands.map((command) => ({ command, edits: editsOf(command) })),
  );
}

describe("spliceScript", () => {
  it.each([
    "echo 'npm is slow' && NPM test | tail -1 # npm",
    'A=npm  NPM  run "$x" *.ts 2>&1; NPM \\\n  ci',
    "# 注文 🙂\r\nif true; then\r\n  NPM test\r\nfi\r\n",
    'echo "$(NPM bin)" `NPM root` <(NPM ls) ${a:-$(NPM -v)}',
    "sudo -u npm timeout 5 NPM ci",
    `bash -c "echo \\"npm\\" \\$a $b; NPM test"`,
    `sh -c 'sh -c "NPM test"'`,
    "eval NPM test",
    "bash <<-E\n\techo \\$npm\n\tNPM test\n\tE",
    "cat <<'E' | sh\nNPM test\nE",
    "cat <<E\nnpm $(NPM -v)\nE",
    "find . -exec sh -c 'cd {} && NPM ci' \\;",
    "for p in a b; do NPM i $p; done",
    'f() { NPM "$@"; }; f ci; f test',
  ])("changes only its own words in %s", (marked) => {
    expect(spliced(marked.replaceAll("NPM", "npm"), { npm: ["pnpm"] })).toBe(marked.replaceAll("NPM", "pnpm"));
  });

  it.each([
    ["npm i -f -g a", { "-f": [], "-g": [] }, "npm i a"],
    ["npm exec tsc", { npm: [], exec: [] }, "tsc"],
    [`"npm" 'i'`, { npm: ["corepack", "npm"], i: ["i", "-E"] }, `corepack "npm" 'i' -E`],
    ["npm i", { i: ["it's", "$HOME"] }, "npm 'it'\\''s' '$HOME'"],
    ["npm i>log", { i: ["i", "2"] }, "npm i 2 >log"],
    ["pm=npm; $pm i", { npm: ["pnpm"] }, "pm=npm; pnpm i"],
  ])("turns %s with %j into %s", (script, replacements, expected) => {
    expect(spliced(script, replacements)).toBe(expected);
  });

  it.each([
    ["the text also runs as another command", "for pm in npm yarn; do $pm i; done"],
    ["the word has no span of its own", "c='npm i'; $c"],
    ["the word comes out of braces", "{npm,i}"],
    ["the script comes out of a variable", "c='npm i'; bash -c \"$c\""],
    ["backticks hold escapes", "echo `echo \\`npm bin\\``"],
  ])("gives up where %s", (_title, script) => {
    expect(spliced(script, { npm: ["pnpm"] })).toBeUndefined();
  });

  it("gives up where only one call of a function would change", () => {
    const script = 'f() { npm "$1"; }; f i; f test';
    const [command] = effectsOf("command", script);
    expect(spliceScript(script, [{ command, edits: [{ index: 0, words: ["pnpm"] }] }])).toBeUndefined();
  });
});
