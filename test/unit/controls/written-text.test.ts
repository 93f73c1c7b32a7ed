import { expect, test } from "vitest";
import { abridge } from "../../../src/controls/audit/abridge.ts";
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
