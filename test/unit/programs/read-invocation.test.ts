import { describe, expect, it } from "vitest";
import { readInvocation } from "../../../src/programs/read-invocation.ts";

const doubt = ({ uncertain }) => (uncertain ? "?" : "");

/** Flags as `-m|--message=text`, then operands, with `?` after what is uncertain. */
function reading(command) {
  const { program, flags, operands } = readInvocation(command.split(" "));
  const valued = ({ value }) => (value === undefined ? "" : `=${value}`);
  return [
    program,
    ...flags.map((flag) => flag.spellings.join("|") + valued({ value: flag.value }) + doubt(flag)),
    ...operands.map((operand) => operand.spellings[0] + doubt(operand)),
  ].join(" ");
}

describe("readInvocation", () => {
  it.each([
    ["/usr/bin/git -C push commit -anm fix -- -n", "git -C=push -a|--all -n|--no-verify -m|--message=fix commit -n"],
    ["git commit -mnote -uno", "git -m|--message=note -u|--untracked-files=no commit"],
    ["git reset --har", "git --har|--hard reset"],
    ["git push origin +main", "git -f|--force push origin +main"],
    ["C:\\Git\\Git.exe status", "git status"],
    ["terraform -chdir=a plan -out b", "terraform -chdir|--chdir=a -out|--out=b plan"],
    ["tar czf a.tgz b", "tar -c|--create -z|--gzip -f|--file=a.tgz b"],
    ["jq --arg a b .c", "jq --arg=b .c"],
    ["sudo -u me git push -f", "sudo -u|--user=me git push -f"],
    ["mytool -x a b --y=1 c", "mytool -x --y=1 a? b c"],
    ["mytool -xy", "mytool -xy -x? -y?"],
  ])("reads %s", (command, expected) => {
    expect(reading(command)).toBe(expected);
  });

  it("gives a subcommand its other names", () => {
    expect(readInvocation(["npm", "i"]).operands[0].spellings).toContain("install");
  });

  it("finds nothing in the table under the names that every object has", () => {
    expect(reading("constructor toString")).toBe("constructor toString");
    expect(reading("git __proto__")).toBe("git __proto__");
  });
});
