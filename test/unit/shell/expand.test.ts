import { describe, expect, it } from "vitest";
import { diskWith } from "../../support/disk.ts";
import { commandsOf, pathsOf } from "../../support/effects.ts";

const wordsOf = (script) => commandsOf(script).at(-1)!.slice(1);

describe("the words of a command", () => {
  it.each([
    [String.raw`p a\ b 'c d'"e f" "" '' \\ "\a\$\"" $'\x41\n'`, ["a b", "c de f", "", "", "\\", '\\a$"', "A\n"]],
    ["p a\\\nb \"c\\\nd\" 'e\\\nf'", ["ab", "cd", "e\\\nf"]],
    [
      "p ~ ~/a '~' \\~ a~ ~'/a' ~+ ~bob/a",
      ["/home/user", "/home/user/a", "~", "~", "a~", "~/a", "/project", "/home/bob/a"],
    ],
    ["p of=~/a --out=~/a", ["of=/home/user/a", "--out=~/a"]],
    [
      'p {a,b}{1..2} x{,y} {a,"b c",{d,e}} "{a,b}" {a\\,b} {} {a}',
      "a1|a2|b1|b2|x|xy|a|b c|d|e|{a,b}|{a,b}|{}|{a}".split("|"),
    ],
    ["p {1..5000} {~,a}/b", ["1", "?", "5000", "/home/user/b", "a/b"]],
    ["v='{a,b}'; p $v {$v,c}", ["{a,b}", "{a,b}", "c"]],
    ['v=" a  b "; p $v "$v" x${v}y', ["a", "b", " a  b ", "x", "a", "b", "y"]],
    ['v=; p $v "$v" ${v:-d} ${v-d} "${v:?}"', ["", "d", "?"]],
    ["v='~'; w=~; p $v $w", ["~", "/home/user"]],
    ["IFS=:; v='a:b c'; p $v", ["a", "b c"]],
    ["IFS=; v='a b'; p $v", ["a b"]],
    ["IFS=: read a; v='a:b'; p $v", ["a:b"]],
    ["v=a/b.c.d; p ${v%.*} ${v%%.*} ${v#*/} ${v##*.} ${v%'*'}", ["a/b.c", "a/b", "b.c.d", "d", "a/b.c.d"]],
    ["v=a; v+=b; p $v ${v/a/c} ${#v} $((1 + 2)) $other $1", ["ab", "?", "?", "?", "?", "?"]],
    ['v=(a "b c"); p "${v[@]}" "${v[*]}" "${v[1]}" $v ${v[i]}', ["a", "b c", "a b c", "b c", "a", "?"]],
    ['f() { p "$@" "$2" "$3"; }; f "a b" c', ["a b", "c", "c", ""]],
    ['f() { p "$@"; }; f', []],
    ['f() { p "$2"; }; f $other b', ["?"]],
    ["v=a; f() { local v=b; }; f; p $v", ["a"]],
    ["v=a; f() { v=b; }; f; p $v", ["b"]],
    ["v=a; read v; p $v", ["?"]],
    ["v=a; unset v; p $v", ["?"]],
    ["v=a; printf -v v %s b; p $v", ["?"]],
    ['p "$(echo a b)" $(echo a b) `echo c` "$(a; b)" "$(echo a > f)"', ["a b", "a", "b", "c", "?", "?"]],
    ['p "$(cat <<-E\n\ta $HOME \\$b\n\tE\n)"', ["a /home/user $b"]],
    ["p a\r\np b \\\r\n c\r\n", ["b", "c"]],
  ])("%s", (script, words) => {
    expect(wordsOf(script)).toEqual(words);
  });
});

describe("globs", () => {
  const disk = diskWith(["a.ts", "b.js", ".hidden.ts", "x*y/c.ts", "src/d.ts", "src/deep/e.ts", "src/.cache/f.ts"]);

  it.each([
    ["*.ts", ["a.ts"]],
    [".*.ts", [".hidden.ts"]],
    ["?.[jt]s", ["a.ts", "b.js"]],
    ["[!a].*", ["b.js"]],
    ["@(a|b).js", ["b.js"]],
    ["*/d.ts", ["src/d.ts"]],
    ["src/*/", ["src/deep"]],
    ["src/**/*.ts", ["src/d.ts", "src/deep/e.ts"]],
    ["'x*y'/*", ["x*y/c.ts"]],
    ["/project/s*/../a.*", ["a.ts"]],
    ["'*'.ts", ["*.ts"]],
    ["*.none", ["*.none"]],
  ])("%s", (word, paths) => {
    expect(pathsOf(`cat ${word}`, disk)).toEqual(paths.map((path) => `read ${path}`));
  });

  it("stay as they were written in the command, and the disk is not asked unless paths matter", () => {
    const untouchable = diskWith([], { namesIn: () => expect.unreachable() });
    expect(commandsOf("mytool *.ts", untouchable)).toEqual([["mytool", "*.ts"]]);
  });
});
