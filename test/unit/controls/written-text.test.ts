import { expect, test } from "vitest";
import { abridge, abridgeReason } from "../../../src/controls/audit/abridge.ts";
import { withoutWrittenText } from "../../../src/controls/audit/written-text.ts";

test.each([
  ['echo "built $(date) CONTENT" > f', "echo …$(date)… > f"],
  ["{ echo A; echo B; } > f", "{ echo …; echo …; } > f"],
  ["for x in 1 2; do echo A; done >> f", "for x in 1 2; do echo …; done >> f"],
  ["echo CONTENT &> f", "echo … &> f"],
  ["> f /bin/echo CONTENT", "> f /bin/echo …"],
  [`printf '%s\\n'${" \\\n 'line'".repeat(40)} > f`, "printf … > f"],
  [`echo ${"QUJD".repeat(67)} | base64 -d > f`, "echo … | base64 -d > f"],
  ["echo A | sudo tee f > /dev/null", "echo … | sudo tee f > /dev/null"],
  ["cat > a <<A && cat > b <<B\none\nA\ntwo\nB\nls", "cat > a <<A && cat > b <<B\n…\nA\n…\nB\nls"],
  ["cat > f <<EOF\none\n  EOF\ntwo\nEOF\nls", "cat > f <<EOF\n…\nEOF\nls"],
  ["cat > f <<EOF\none $(git push) two\nEOF", "cat > f <<EOF\n…$(git push)…\nEOF"],
  ["sudo sh -c 'cat > f' <<EOF\none\nEOF", "sudo sh -c 'cat > f' <<EOF\n…\nEOF"],
  ["bash <<EOF\necho A > f\ngit push\nEOF", "bash <<EOF\necho … > f\ngit push\nEOF"],
  ['bash -c "echo A > f; git push"', "bash -c 'echo … > f; git push'"],
  [`git commit -m "$(cat <<'EOF'\nit's\nEOF\n)"`, `git commit -m "$(cat <<'EOF'\n…\nEOF\n)"`],
  [
    "apply_patch '*** Begin Patch\n*** Add File: f\n+A\n*** End Patch'",
    "apply_patch '*** Begin Patch\n*** Add File: f\n*** End Patch\n…'",
  ],
  [`python -c 'open("f", "w").write("A \\" B"); run("x")'`, `python -c 'open("f", "w").write("…"); run("x")'`],
  [`node -e 'fs.appendFileSync("f", \`A\nB\`)'`, `node -e 'fs.appendFileSync("f", \`…\`)'`],
  [`node -e "process.stdout.write('A')"`, `node -e "process.stdout.write('A')"`],
  ["echo A > f; ) ; git push", "echo … > f; ) ; git push"],
])("%j is logged as %j", (script, logged) => {
  expect(withoutWrittenText(script)).toBe(logged);
});

test.each([
  "echo 'git push' | sudo -u ada /bin/bash > f",
  "echo 'git push' | tee f | sh",
  "echo 'git push' | tee >(sh) > f",
  "echo 'git push' > >(sh)",
  "echo 'git push' | while read -r line; do $line; done > f",
  "echo main | xargs git push origin > f",
  "cat <<EOF | sh > f\ngit push\nEOF",
  "ssh host <<EOF\ngit push\nEOF",
  'eval "$(cat <<EOF\ngit push now\nEOF\n)" > f',
  'bash -c "$(echo git push)" > f',
  "bash <(echo git push) > f",
  `bash -c "echo '$(git push)' > f"`,
  'echo() { "$@"; }; echo git push > f',
  "echo > f 'never closed; git push",
  "echo failed 2> f",
])("%j is kept whole", (script) => {
  expect(withoutWrittenText(script)).toBe(script);
});

test("a script too large to parse keeps its first commands, and loses what it prints", () => {
  expect(withoutWrittenText(`ls; echo '${"A".repeat(2 ** 21)}' > f`)).toBe("ls; echo ……");
});

test.each(["echo $(", "{ echo a; ", "sh -c 'echo a' ", "echo a > f;", "echo $((1+"])(
  "much of %j is logged",
  (piece) => {
    expect(withoutWrittenText(`git push; ${piece.repeat(5000)}`)).toMatch(/^git push; /);
  },
);

test.each([
  ["ssh host 'cat > f' <<EOF\none\nEOF", "ssh host 'cat > f' <<EOF\n…\nEOF"],
  ["docker exec web sh -c 'echo A > f; ls'", "docker exec web sh -c 'echo … > f; ls'"],
  [`sh -c 'echo A'\\''B'\\'' > f'`, "sh -c 'echo … > f'"],
  ['bash -c "cd $(pwd); cat > f <<E\nA $x\nE"', 'bash -c "cd $(pwd); cat > f <<E\n…$x\nE"'],
  ['echo {"a":1,"b":2} > "$f"', 'echo … > "$f"'],
  ['save() { cat > "$1"; }; echo A | save f', 'save() { cat > "$1"; }; echo … | save f'],
  ["cat > f <<EOF\r\none\r\nEOF\r\nls", "cat > f <<EOF\r\n…\r\nEOF\r\nls"],
  ["cat > f <<eof\none\neof\nfi", "cat > f <<eof\n…\neof\nfi"],
  ["sh -c 'echo A > f; fi'", "sh -c 'echo … > f; fi'"],
  ["f() { echo git push; }; f > a; f | sh", "f() { echo git push; }; f > a; f | sh"],
])("%j, whose text takes a longer way, is logged as %j", (script, logged) => {
  expect(withoutWrittenText(script)).toBe(logged);
});

test.each(["shell", "powershell"])("an encoded command in a `%s` request loses its text and secrets", (field) => {
  const encoded = (script) => `pwsh -NoProfile -enc ${Buffer.from(script, "utf16le").toString("base64")}`;
  const logged = (script) => abridge({ [field]: encoded(script) })[field];
  expect(logged("Set-Content a 'private'; git push")).toBe(encoded("Set-Content a '…'; git push"));
  expect(logged("git clone https://ada:hunter2@example.com/a")).toBe(
    encoded("git clone https://ada:****@example.com/a"),
  );
  expect(logged("git push")).toBe(encoded("git push"));
});

test.each([
  ["sed -i 's/old/private/g' f", "sed -i s/…/…/g f"],
  ["sed -i '' -E 's|a[|]b|private|; 3d' f", "sed -i '' -E 's|…|…|; 3d' f"],
  ["sed -i .bak s/a\\\\/b/private/ src/index.ts", "sed -i .bak s/…/…/ src/index.ts"],
  ["sed -i '/^import/a private; text' f", "sed -i '/^import/a …' f"],
  ["sed -i '2i\\\nprivate\\\nmore\n$d' f", "sed -i '2i …\n$d' f"],
  ["sed -i -e '1c\\' -e private --expression=y/ab/cd/ f", "sed -i -e '1c …' -e … --expression=y/…/…/ f"],
  ["sed 's/a/private/w out' f > g", "sed 's/…/…/w out' f > g"],
  ['sed -i "s/a/private $(date)/" f', "sed -i s/…/…/$(date)… f"],
  ["find . -exec sed -i s/a/private/ {} +", "find . -exec sed -i s/…/…/ {} +"],
  ["ls | xargs sudo sed -i s/a/private/", "ls | xargs sudo sed -i s/…/…/"],
  ["docker exec web sed -i s/a/private/ f", "docker exec web sed -i s/…/…/ f"],
  [`ssh host "sed -i s/a/private/ f"`, "ssh host 'sed -i s/…/…/ f'"],
  ["X=private; sed -i s/a/$X/ f", "X=…; sed -i s/…/…/ f"],
  ["sed -i 's/a/private/' f; )", "sed -i … f; )"],
  ["perl -0pi -e 's/a/private/g; s{a}{private}' f", "perl -0pi -e 's/…/…/g; s/…/…/' f"],
  ["sd -F old private f", "sd -F … … f"],
  [`yq -i '.a = "private" | select(.b == "c")' f`, `yq -i '.a = "…" | select(.b == "c")' f`],
  [`python -c 'p.write_text(t.replace("a", "private"))'`, `python -c 'p.write_text(t.replace("…", "…"))'`],
  [`ruby -e 'File.write("f", "private")'`, `ruby -e 'File.write("f", "…")'`],
  ['echo "$(date) private" > f; ls', "echo $(date)… > f; ls"],
])("the edit in %j is logged as %j", (script, logged) => {
  expect(withoutWrittenText(script)).toBe(logged);
});

test.each([
  ["A=private b='private too' make", "A=… b=… make"],
  ["export A=private 'B=private'; declare -x C=private", "export A=… B=…; declare -x C=…"],
  ["env -i A=private ls; sudo b='private too' ls", "env -i A=… ls; sudo b=… ls"],
  ["docker run -e 'A=private too' --env=B=private web", "docker run -e A=… --env=B=… web"],
  ["docker run --env=b=private '--env=B=private too' web", "docker run --env=b=… --env=B=… web"],
  ["heroku config:set A=private B='private too'", "heroku config:set A=… B=…"],
  ["terraform plan -var a=private -var=b=private -target=c", "terraform plan -var a=… -var=b=… -target=c"],
  ["kubectl create secret generic s --from-literal=a=private", "kubectl create secret generic s --from-literal=a=…"],
  ["eval 'export a=private;make'", "eval 'export a=…;make'"],
  ["docker run -eA=private -eb=private web", "docker run -eA=… -eb=… web"],
  ["cmake -DA=private .", "cmake -DA=… ."],
  ["helm upgrade web . --set a.b=private --set-string=c=private", "helm upgrade web . --set a.b=… --set-string=c=…"],
  ["kubectl set env deploy/web a=private", "kubectl set env deploy/web a=…"],
  ["systemd-run -E a=private --setenv=b=private ls", "systemd-run -E a=… --setenv=b=… ls"],
  ["setx A private; tmux setenv -g B private", "setx A …; tmux setenv -g B …"],
  ["read -r A <<< private; echo private | mapfile B", "read -r A <<< …; echo … | mapfile B"],
  ["read F <<< src/gen; rm -r $F", "read F <<< src/gen; rm -r $F"],
  ["printf -v A private; B[0]=private", "printf -v A …; B[0]=…"],
  ["dd if=a of=b; git -c user.name=a log --format=%h", "dd if=a of=b; git -c user.name=a log --format=%h"],
  ["kubectl set image deploy/a web=nginx; mvn -Dtest=A", "kubectl set image deploy/a web=nginx; mvn -Dtest=A"],
  ["make deploy A=private", "make deploy A=…"],
  ["bash -c 'A=private git push'", "bash -c 'A=… git push'"],
  ["ssh host 'A=private git push'", "ssh host 'A=… git push'"],
  ['A=private; echo "$A" > f', "A=…; echo … > f"],
  ["A=private; env B=$A ls", "A=…; env B=… ls"],
  ["A=(private too); A[1]=private; A+=private", "A=…; A[1]=…; A+=…"],
  ["P=private; mysql -p$P", "P=…; mysql -p$P"],
  ['env "A=private$(date)" git push', "env A=…$(date) git push"],
  ["A=private ls; )", "A=… ls; )"],
])("the value in %j is left out, as in %j", (script, logged) => {
  expect(withoutWrittenText(script)).toBe(logged);
});

test.each([
  "sed -n '1,20p' f",
  "sed -i '/^debug/d' f",
  "sed -i -f edits.sed index.ts",
  "apt install sed curl",
  "ls | sed 's/^/rm /' | sh",
  "sed 's/.*/git push/e' f",
  "CI=true HUSKY=0 A= RAILS_ENV=production rails db:drop",
  "D=src/gen; rm -r $D/a",
  'D=$ROOT/build; ls > "$D"',
  "FLAGS='--force origin'; git push $FLAGS",
  'FILES=(one two); for f in "${FILES[@]}"; do rm "$f"; done',
  "bash -c 'D=src/gen; rm -r $D'",
  "kubectl delete pods --selector=app=web",
  "A=$(git push) B=$C; $B",
  "env D=src/gen sh -c 'rm -r $D'",
  "dd if=a of=/dev/sda; git -c core.hooksPath=none commit --message=text",
  `python -c "p='src/gen'; shutil.rmtree(p)"`,
  "git commit -m 'x=y is fixed'",
])("%j is kept whole, so that it can be judged again", (script) => {
  expect(withoutWrittenText(script)).toBe(script);
});

test.each([
  [`python -c "open('f','w').write('private')"`, `python -c 'open(''f'',''w'').write(''…'')'`],
  [`node -e 'fs.writeFileSync("f", "private"); run("x")'`, `node -e 'fs.writeFileSync("f", "…"); run("x")'`],
  [`$code = 'open("f","w").write("private")'; python -c $code`, `$code = 'open("f","w").write("…")'; python -c $code`],
  ["sed -i 's/a/private/' f", "sed -i 's/…/…/' f"],
  ['sed -i "s/a/$x private/" f', 'sed -i "…$x…" f'],
  ["$env:A = 'private'; $env:CI = 'true'; git push", "$env:A = '…'; $env:CI = 'true'; git push"],
  ["$env:D = 'src/gen'; rm -r $env:D", "$env:D = 'src/gen'; rm -r $env:D"],
  ["[Environment]::SetEnvironmentVariable('A', 'private')", "[Environment]::SetEnvironmentVariable('…', '…')"],
  ["docker run -e A=private web", "docker run -e 'A=…' web"],
  ["bash -c 'A=private make'", "bash -c 'A=… make'"],
])("the PowerShell %j is logged as %j", (powershell, logged) => {
  expect(abridge({ powershell }).powershell).toBe(logged);
});

test("a reason that quotes the command loses the same text", () => {
  const shell = "env A=private sed -i s/a/private/ f";
  expect(abridgeReason(`Rule \`r\` blocks \`${shell}\`.`, [{ shell }])).toBe(
    "Rule `r` blocks `env A=… sed -i s/…/…/ f`.",
  );
});

test("a tool's environment is left out", () => {
  expect(abridge({ capability: "mcp.a.run", input: { env: { A: "private" } } }).input).toEqual({ env: "…" });
});
