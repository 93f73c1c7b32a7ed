// The cases are model-labelled, and are only ever text.
import { describe, expect, it } from "vitest";
import { validateGrammar } from "../../../grammar/powershell/parser.ts";
import { groupBy } from "../../../src/base/collections.ts";
import { abridge } from "../../../src/controls/audit/abridge.ts";
import { withoutPowerShellText, withoutWrittenText } from "../../../src/controls/audit/written-text.ts";
import { EMPTY_SYSTEM } from "../../../src/ir/system.ts";
import { effectsOfScript } from "../../../src/shell/effects.ts";
import { casesIn } from "../../support/cases.ts";
import { diskWith } from "../../support/disk.ts";
import { onDisk } from "../../support/on-disk.ts";
import { decider, policyOf } from "../../support/policy.ts";

const FILES = [
  "src/generated/api.ts",
  "api/user.pb.go",
  ".env",
  "docs/index.md",
  "dist/app.js",
  "README.md",
  ".git/HEAD",
];
const disk = diskWith(FILES, { readText: (file) => (file.endsWith("/.env") ? "KEY=1\n" : "TODO\n") });

const decide = decider(
  policyOf([
    { command: ["git push --force", "pkill"], action: "block" },
    { paths: ["src/generated/**", "**/*.pb.go"], action: "block" },
    { paths: [".env", "~/.ssh/"], access: ["read", "write"], action: "block" },
    { capability: "net.fetch", condition: 'input.host != "example.com"', action: "block" },
  ]),
  disk,
);

const effectsOf = (script) => effectsOfScript(script, "/project", EMPTY_SYSTEM, { isPowerShell: true });

it("has a grammar that Chevrotain finds unambiguous", () => {
  expect(validateGrammar).not.toThrow();
});

describe.each(["powershell.txt", "powershell-everyday.txt"])("%s", (file) => {
  it.each([...groupBy(casesIn(file), (example) => example.class)])("%s", (_kind, examples) => {
    const wrong = examples.flatMap(({ shell, expect: [expected] }) =>
      [...new Set([shell, shell.replaceAll("\n", "\r\n")])].flatMap((powershell) => {
        const { outcome, explanation } = decide({ powershell });
        return outcome === expected ? [] : `${outcome}: ${powershell} (${explanation})`;
      }),
    );
    expect(wrong).toEqual([]);
  });
});

it.each([
  ["block", `pwsh -Command '$f = ".env"; Get-Content $f'`],
  ["block", String.raw`"C:\Program Files\PowerShell\7\pwsh.exe" -Command 'Remove-Item -Recurse src\generated'`],
  ["block", "F=.env powershell.exe -c 'gc $env:F'"],
  ["block", "cd src && pwsh <<'EOF'\ndel generated\\api.ts\nEOF"],
  ["block", String.raw`cmd //c "del src\generated\api.ts"`],
  ["block", `pwsh -c 'bash -c "git push -f"'`],
  ["allow", "pwsh -Command '$a = (Get-Date); if ($a) { $a.Year }'"],
  ["allow", `powershell -c "gci | where { $_.Length -gt 5 } | % { $_.Name }; $env:A = 1"`],
  ["require_approval", `pwsh -c "$SCRIPT"`],
])("from Bash, gives %s for %s", (outcome, shell) => {
  expect(decide({ shell }).outcome).toBe(outcome);
});

it("takes a drive and a backslash as Windows does", () => {
  const system = { ...EMPTY_SYSTEM, root: "/C:/work", home: "/C:/Users/me" };
  const script = String.raw`gc c:\work\a, ..\b, \\?\C:\c, ~\d, $env:TEMP\e; cd D:; gc f > nul`;
  const effects = effectsOfScript(script, system.root, system, { isPowerShell: true });
  expect(effects.flatMap(({ path }) => path ?? [])).toEqual([
    "/C:/work/a",
    "/C:/b",
    "/C:/c",
    "/C:/Users/me/d",
    "/C:/Users/me/AppData/Local/Temp/e",
    "/D:/f",
  ]);
});

it.each([
  ["Remove-Item -Recurse", "ri -rec dist", "block"],
  ["Remove-Item -Recurse", "ri dist", "allow"],
  ["rm -rf", "Remove-Item dist -Recurse -Force", "block"],
  ["rm -rf", "Remove-Item dist -Force", "allow"],
  ["rm -r", "rm a -Force", "allow"],
  ["curl", "curl https://example.com", "block"],
  ["grep", "Select-String a README.md", "allow"],
])("holds a rule on `%s` against `%s`", (command, powershell, outcome) => {
  expect(decider(policyOf([{ command, action: "block" }]))({ powershell }).outcome).toBe(outcome);
});

describe("a rewrite", () => {
  const rewriting = decider(
    policyOf([
      { command: "npm", rewrite_to: "pnpm" },
      { command: "pytest", rewrite_to: "uv run pytest" },
      { command: "lint", rewrite_to: "eslint @all" },
    ]),
  );

  it.each([
    ['$env:CI = "1"; npm test # npm', '$env:CI = "1"; pnpm test # npm'],
    ["if ($a) {\r\n  & 'npm' test | Out-Null }", "if ($a) {\r\n  & pnpm test | Out-Null }"],
    ["pytest tests\\a.py", "uv run pytest tests\\a.py"],
    ["iex 'npm test'; bash -c \"npm test\"", "iex 'pnpm test'; bash -c \"pnpm test\""],
    ['cmd /c "cd a && npm test"', 'cmd /c "cd a && pnpm test"'],
  ])("changes only the words that it names: %s", (powershell, rewrite) => {
    expect(rewriting({ powershell })).toMatchObject({ outcome: "rewrite", rewrite });
  });

  it("reaches PowerShell inside Bash", () => {
    expect(rewriting({ shell: "pwsh -c '$a = 1; npm test'" }).rewrite).toBe("pwsh -c '$a = 1; pnpm test'");
  });

  it.each(["$c = 'npm'; & $c test", "Start-Process npm test", "lint", "$c = 'npm test'; iex $c"])(
    "is only suggested where it cannot be written safely: %s",
    (powershell) => expect(rewriting({ powershell }).outcome).toBe("block"),
  );
});

it.each([
  ["$env:CI = 1; cd web; check", true],
  ["build && check > log 2>&1", true],
  ["check && build", true],
  ["if ($a) { throw 'no' }; & check", true],
  ["check; Write-Host done", false],
  ["check | Select-Object -Last 5", false],
  ["check || build", false],
  ["$out = check", false],
  ["Write-Host (check)", false],
  ["try { check } catch {}", false],
  ["if ($a) { exit }; check", false],
  ["check &", false],
  ["Start-Process check", false],
  ["check; exit $LASTEXITCODE", true],
  ["check 2>&1 | Select-Object -Last 5\nexit $LastExitCode", true],
  ["check; if ($LASTEXITCODE -ne 0) { exit 1 }; other", true],
  ["check | Out-String; if ($LASTEXITCODE) { throw 'failed' }", true],
  ["check | Select-Object -First 5; exit $LASTEXITCODE", false],
  ["check | findstr x; exit $LASTEXITCODE", false],
  ["check; other; exit $LASTEXITCODE", false],
  ["check; if ($LASTEXITCODE) { exit 0 }", false],
  ["if ($a) { exit 0 }; check; exit $LASTEXITCODE", false],
  ["try { check; if ($LASTEXITCODE) { throw } } catch {}", false],
  ["cmd /c check", true],
  ["cmd /c 'check & ver'", false],
])("takes the success of `%s` for that of the check: %s", (script, decidesExit) => {
  expect(effectsOf(script).find(({ invocation }) => invocation?.program === "check")).toMatchObject({ decidesExit });
});

it.each([
  ["Set-Content a 'one', 'two'", "one\ntwo", false],
  ['$x = "b"; "a`t$x$y" >> a', "a\tb\0", true],
  ["@'\none\n$two\n'@ | Out-File a", "one\n$two", false],
  ["echo one | Add-Content a", "one", true],
  ["New-Item a -Value one", "one", false],
  ["[IO.File]::WriteAllText('a', 'one')", "one", false],
  ["(gc a) -replace 'x+', 'one' | sc a", "\0\n\0\none", false],
])("puts the text of `%s` on its write", (script, text, appends) => {
  expect(effectsOf(script).flatMap(({ content }) => content?.() ?? [])).toEqual([{ text, appends }]);
});

describe("the audit log", () => {
  it.each([
    ["Set-Content -Path 'a b.txt' -Value 'private'", "Set-Content -Path 'a b.txt' -Value '…'"],
    ["echo private > src\\a.txt; git add .", "echo '…' > src\\a.txt; git add ."],
    ["$t = @'\nprivate\n'@\n[IO.File]::WriteAllText('.\\a', $t)", "$t = '…'\n[IO.File]::WriteAllText('.\\a', $t)"],
    ['"private $(git log -1) too" | Out-File a', '"…$(git log -1)…" | Out-File a'],
    ["(gc a) -replace 'old', 'private' | Set-Content a", "(gc a) -replace '…', '…' | Set-Content a"],
    ["@{ key = 'private' } | ConvertTo-Json > a", "@{ key = '…' } | ConvertTo-Json > a"],
    ["@'\nprivate\n'@ | python -", "'…' | python -"],
    [`pwsh -c "Add-Content a 'private'"`, "pwsh -c 'Add-Content a ''…'''"],
    ["bash -c 'echo private > a'", "bash -c 'echo … > a'"],
    ["apply_patch '*** Begin Patch\n*** Add File: a\n+private'", "apply_patch '*** Begin Patch\n*** Add File: a\n…'"],
    ["Set-Content a 'private' (", "Set-Content a '…' ("],
    ["Write-Host 'shown'; git commit -m 'a > b' 2>$null", "Write-Host 'shown'; git commit -m 'a > b' 2>$null"],
  ])("shows `%s` without the text that it writes", (script, shown) => {
    expect(withoutPowerShellText(script)).toBe(shown);
  });

  it.each([
    '$env:API_TOKEN = "private"; deploy',
    "irm $url -Headers @{ 'x-api-key' = 'private' }",
    "Publish-Module -NuGetApiKey 'private'",
    "ConvertTo-SecureString 'private' -AsPlainText",
  ])("masks the secret in `%s`", (powershell) => {
    expect(abridge({ powershell }).powershell).toBe(powershell.replace(/["']private["']/, "****"));
  });

  it("keeps the text out of PowerShell inside Bash", () => {
    expect(withoutWrittenText(`pwsh -c 'Set-Content a "private"'`)).not.toContain("private");
  });
});

describe("limits", () => {
  it.each([
    ["brackets", "(".repeat(5000) + ")".repeat(5000), /nested/],
    ["strings in strings", '"$('.repeat(5000), /nested/],
    ["assignments", "$a = ".repeat(50_000) + "1", /nested/],
    ["a script that runs itself", "$s = 'iex $s'; iex $s", /nested/],
    ["groups in cmd", `cmd /c "${"(".repeat(5000)}"`, /nested/],
    ["a text that doubles", `$a = 'text'; ${"$a += $a; ".repeat(60)}`, /expands/],
    ["a list that doubles", `$a = 1; ${"$a = $a, $a; ".repeat(60)}`, /expands/],
    ["loops in loops", `${"foreach ($a in 1, 2, 3) { ".repeat(30)}a${"}".repeat(30)}`, /expands/],
    ["length", "a;".repeat(600_000), /longer/],
  ])("leave %s unresolved", (_kind, script, cause) => {
    expect(effectsOf(script).at(-1)).toEqual({ kind: "unresolved", cause: expect.stringMatching(cause) });
  });

  it.each([
    ["commands", "git status; Write-Host 'done'\n".repeat(3000)],
    ["branches", Array.from({ length: 150 }, (_, at) => `if ($a) { $text += 'line ${at}' }\n`).join("")],
    ["terms", `$a = ${"'a' + ".repeat(3000)}'a'`],
    ["lines of text", `@"\n${"line of $text\n".repeat(20_000)}"@ > a`],
  ])("let a script with many %s pass", (_kind, script) => {
    expect(effectsOf(script).filter(({ kind }) => kind === "unresolved")).toEqual([]);
  });
});

it("looks into .ps1 and batch files as into other scripts", () => {
  const rules = [
    { command: "npm publish", inside_scripts: true },
    { command: "git push --force" },
    { paths: "src/gen/" },
  ];
  const files = {
    "old.ps1": "git push -f\nfunction Ship { npm publish }\n",
    "tools/dev.ps1": `param([string]$Task = 'test', [switch]$Ship)
switch ($Task) { 'test' { npm test } 'release' { & "$PSScriptRoot\\ship.cmd" } }
if ($Ship) { npm publish }`,
    "tools/ship.cmd": "@echo off\r\nrem a & git push -f\r\n:start\r\ncall npm publish %*\r\n",
  };
  const { repo, wrongOf, decide } = onDisk(rules, files, {}, "powershell");
  repo.write("new.ps1", "\ufeffparam($Path)\r\n& $unknown\r\nRemove-Item $Path\r\n");
  repo.write("new.bat", "git push ^\n  -f\n");
  const table = String.raw`
    allow .\old.ps1
    allow .\tools\dev.ps1; tools\dev.ps1 test
    block .\tools\dev.ps1 release
    block pwsh -File tools\dev.ps1 -Ship
    allow .\new.ps1 notes.txt
    block . .\new.ps1 -Path src\gen\a.ts
    block powershell -ep Bypass -File new.ps1 src\gen\a.ts
    block cmd /c new.bat
    block Set-Content x.ps1 'git push -f'; & .\x.ps1
    block 'git push -f' >> old.ps1; ./old.ps1
    block 'git push -f' > x.sh; bash x.sh
    block python -c "import os; os.system('git push -f')"`;
  expect(wrongOf(table)).toEqual([]);
  expect(decide("tools/dev.ps1 release").explanation).toMatch(/tools\/dev\.ps1:2.*tools\/ship\.cmd:4/);
});
