import { expect, test } from "vitest";
import { quoteWord } from "../../../src/shell/quote.ts";
import { diskWith } from "../../support/disk.ts";
import { decider, policyOf } from "../../support/policy.ts";

const rules = [
  { command: "git push --force" },
  { command: "rm" },
  { paths: "src/gen/" },
  { paths: [".env", "~/.ssh/"], access: ["read", "write"] },
].map((rule) => ({ ...rule, action: "block" }));
const decide = decider(policyOf(rules), diskWith(["src/gen/a.ts", ".env", "app.py"]));

/** Takes lines of an outcome and some code, with ` ⏎` for a line break. Gives those whose outcome is another. */
const wrongOf = (command, table) =>
  table
    .trim()
    .split("\n")
    .filter((line) => {
      const [, expected, text] = /(\S+) (.*)/.exec(line)!;
      const code = text.replaceAll(" ⏎", "\n");
      return decide({ shell: command ? `${command} ${quoteWord(code)}` : code }).outcome !== expected;
    });

test("Python", () => {
  const table = String.raw`
    block open('.env')
    block open(file='src/gen/a.ts', mode='a')
    allow open('src/gen/a.ts', 'rb').read()
    allow open('src/gen/a.ts', mode)
    block d = 'src' ⏎p: str = f'{d}/gen/' 'a.ts' ⏎with open(p, 'w') as f: ⏎  f.write(s)
    allow p = 'src/gen/a.ts' ⏎p = 'b.ts' ⏎open(p, 'w')
    block p = 'src/gen/a.ts' ⏎open(p, 'w') ⏎p = 'b.ts' ⏎open(p, 'w')
    block p = 'b.ts' ⏎open(p, 'w') ⏎p = 'src/gen/a.ts' ⏎open(p, 'w')
    allow p = 'src/gen/a.ts' ⏎s = open(p).read() ⏎p = 'b.ts' ⏎open(p, 'w').write(s)
    block for name in ('lib', 'gen'): ⏎  open(f'src/{name}/a.ts', 'w')
    block for d in ['lib', 'src/gen']: subprocess.run(['touch', 'a.ts'], cwd=d)
    block for d in ['src/gen', 'lib']: subprocess.run(['touch', 'a.ts'], cwd=d)
    allow for d in ['lib', 'src']: subprocess.run(['touch', 'a.ts'], cwd=d)
    block for p in ['b.ts', '.env']: open(file=p)
    allow for name in ['.env', 'a']: ⏎  print(os.path.exists(name))
    block def edit(old, path: str, new=''): open(path, 'w') ⏎edit('x', 'b.ts') ⏎edit('x', 'src/gen/a.ts')
    allow def edit(path, text): open(path, 'w').write(text) ⏎edit('.gitignore', '.env')
    allow def copy(a, b): open(b, 'w').write(open(a).read()) ⏎copy('src/gen/a.ts', 'b') ⏎copy('b', 'c')
    block def save(): open(P, 'w') ⏎P = 'src/gen/a.ts' ⏎save()
    allow def again(p): again(p + 'x'); open(p)
    allow p = '.env' ⏎for p in sys.argv: open(p)
    allow p = '.env' ⏎def f(p): open(p)
    allow p = '.env' ⏎p += '.example' ⏎open(p)
    allow p = p + p ⏎open(p); open(d + '/.env')
    allow def open(x): pass ⏎open('.env')
    block from pathlib import Path as P ⏎(P('src') / 'gen' / 'a.ts').write_text('')
    block import pathlib; pathlib.Path('~/.ssh/id').expanduser().read_text()
    block from pathlib import * ⏎(Path.home() / '.ssh/id').open()
    allow from pathlib import Path; Path('.env').exists(); 'src/gen/a.ts'.replace('a', 'b')
    block import os.path as p; open(p.join('src', 'gen', 'a.ts'), 'w')
    block import shutil; shutil.rmtree('src')
    block import shutil; shutil.rmtree('/')
    allow import shutil, os; shutil.rmtree('dist'); os.remove('a'); shutil.copy('src/gen/a.ts', 'b')
    block import shutil; shutil.copy('a', 'src/gen')
    block import os; os.chdir('src'); os.rename('gen/a.ts', 'b')
    allow import os; os.chdir(d); open('src/gen/a.ts', 'w')
    block __import__('os').system('git push -f')
    block from subprocess import run; run(f'git push -f origin {branch}', shell=True)
    block import subprocess as sp; cmd = ['git', 'push'] + ['-f', *rest]; sp.Popen(cmd)
    block import subprocess; subprocess.call('git push -f'.split())
    block import subprocess; subprocess.run(['touch', 'a.ts'], cwd='src/gen')
    allow import subprocess, os; subprocess.run(cmd); os.system(cmd); subprocess.run(['echo', 'git push -f'])
    allow s = """ ⏎os.system('git push -f') ⏎""" # open('.env')`;
  expect(wrongOf("python3 -uc", table)).toEqual([]);
});

test("JavaScript", () => {
  const table = String.raw`
    block fs.readFileSync('.env')
    block const { writeFile: w } = require('node:fs/promises'); await w('src/gen/a.ts', '')
    block import fs from 'fs'; import { join } from 'path'; fs.promises.unlink(join('src', 'gen/a.ts'))
    block const d = 'src'; (await import('fs')).rmSync(d, { recursive: true })
    allow require('fs').rmSync('src'); fs.existsSync('.env'); fs.readFileSync('src/gen/a.ts')
    allow const p = '.env'; files.forEach((p) => fs.readFileSync(p))
    allow let p = '.env'; p = 'a'; fs.readFileSync(p)
    block let p = '.env'; fs.readFileSync(p); p = 'a'
    block for (const p of ['a', 'src/gen/a.ts']) fs.writeFileSync(p, '')
    allow for (const p of ['.env', 'a']) console.log(fs.existsSync(p))
    block const put = (p, s) => fs.writeFileSync(p, s); put('a', ''); put('src/gen/a.ts', '')
    allow function put(p, s) { fs.writeFileSync(p, s) } put('.gitignore', '.env')
    allow const fs = mock(); fs.readFileSync('.env')
    block require('child_process').execSync('git push -f ' + remote)
    block const cp = require('child_process'); cp.spawnSync('git', ['push', '-f'], { stdio: 'inherit' })
    allow /fs/.exec('git push -f'); console.log("fs.readFileSync('.env')")
    allow fs.readFileSync('.env' as string)`;
  expect(wrongOf("node -e", table)).toEqual([]);
});

test("Perl, Ruby and awk", () => {
  const table = String.raw`
    block perl -e 'system("git push -f $remote")'
    block perl -le 'system "git", "push", "-f" or die'
    block perl -e 'print qx{git push -f}'
    block ruby -e 'Kernel.system("git push -f #{x}")'
    block ruby -e 'puts %x(git push -f)'
    block awk '{ system("rm " $1) }' list
    allow awk '/system("rm x")/ { print "system(\"rm x\")" }' list
    allow perl -pi -e 's/system("git push -f")/x/; # system("rm x")' a.pl
    allow ruby -e 'db.exec("rm x"); system(cmd)'`;
  const backticks = "\nblock ruby -e '`git push -f`'\nallow perl -pi -e 's|`rm x`|`rm y`|g; s{`rm x`}{}' a.md";
  expect(wrongOf("", table + backticks)).toEqual([]);
});

test("the ways in which code reaches an interpreter", () => {
  const table = String.raw`
    block python3 <<'E' ⏎open('.env') ⏎E
    block f=.env; uv run python - <<E ⏎x = $other ⏎open('$f') ⏎E
    block echo "open('.env')" | python3.12
    block cat > /tmp/x.py <<E ⏎open('.env') ⏎E ⏎python /tmp/x.py
    allow cat > x.py <<E ⏎open('.env') ⏎E
    allow python app.py <<E ⏎open('.env') ⏎E
    allow python -c "open('$f')"
    block node -pe "fs.readFileSync('.env')"
    block node -p -e "fs.readFileSync('.env')"
    block bun -e "Bun.write('src/gen/a.ts', '')"
    block deno eval "Deno.readTextFileSync('.env')"
    block python -c "open('x.sh', 'w').write('git push -f')"; sh x.sh`;
  expect(wrongOf("", table)).toEqual([]);
  expect(decide({ shell: `python3 -c "open('.env')"` }).explanation).toContain("`python3` › reading `.env`");
});

test.each(["[", "s{", "a = a + a\n", "f(x)."])("much of %j ends", (piece) => {
  const code = quoteWord(`os; fs; system; ${piece.repeat(20_000)}`);
  expect(decide({ shell: `python -c ${code}; node -e ${code}; perl -e ${code}; git push -f` }).outcome).toBe("block");
});

test.each([
  ["block", "filesystem.read_text_file", { path: ".env" }],
  ["block", "filesystem.read_multiple_files", { paths: ["a", "~/.ssh/id"] }],
  ["block", "fs.write", { path: "/project/src/gen/a.ts" }],
  ["block", "desktop-commander.edit_block", { file_path: "src/gen/a.ts" }],
  ["block", "serena.replace_symbol_body", { relative_path: "src/gen/a.ts" }],
  ["block", "ide.createNewFile", { pathInProject: "src/gen/b.ts" }],
  ["block", "filesystem.move_file", { source: "a", destination: "src/gen/a.ts" }],
  ["block", "filesystem.move_file", { source: "src", destination: "lib" }],
  ["block", "files.delete_directory", { path: "src" }],
  ["allow", "filesystem.read_text_file", { path: "src/gen/a.ts" }],
  ["allow", "filesystem.edit_file", { path: "src/gen/a.ts", dryRun: true }],
  ["allow", "filesystem.get_file_info", { path: ".env" }],
  ["allow", "filesystem.list_directory", { path: "~/.ssh" }],
  ["allow", "hub.get_file_contents", { owner: "a", repo: "b", path: ".env" }],
  ["allow", "vault.read_secret", { path: ".env" }],
])("%s: the MCP tool %s with %j", (outcome, tool, input) => {
  expect(decide({ capability: `mcp.${tool}`, input }).outcome).toBe(outcome);
});
