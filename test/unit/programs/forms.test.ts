// Other spellings of a command, held against a rule that names the plain one.
import { expect, it } from "vitest";
import { readSql } from "../../../src/programs/sql.lazy.ts";
import { diskWith } from "../../support/disk.ts";
import { pathsOf } from "../../support/effects.ts";
import { decider, policyOf } from "../../support/policy.ts";

it.each([
  ["git branch -D", "git branch --force --delete a", "git branch --delete a"],
  ["docker push", "docker -H host image push a", "docker image pull a"],
  ["docker rmi", "docker image rm a", "docker container rm a"],
  ["redis-cli FLUSHALL", "redis-cli -n 1 flushall", "redis-cli get flushall"],
  ["npm publish !--dry-run", "npm publish --dry-run=false", "npm publish --dry-run=true"],
  ["npm install --force", "npm install --force=false --force", "npm install --force --force=false"],
  ["npm install --force=false", "npm install --force=false", "npm install --force"],
  ["git checkout * *", "git checkout main a", "git checkout --unified 5 topic"],
  ["dropdb|pytest", "docker compose exec db dropdb shop", "docker compose exec web pytest"],
])("%s matches %s, and not %s", (command, matching, other) => {
  const decide = decider(policyOf([{ command, action: "block" }]));
  expect([matching, other].map((shell) => decide({ shell }).outcome)).toEqual(["block", "allow"]);
});

it("a condition on `sql` sees each statement, and is unsure of one that is not known", () => {
  const decide = decider(policyOf([{ capability: "db.query", condition: 'input.sql contains "cards"' }]));
  const scripts = ["psql -c 'select 1; select * from cards'", "psql -c 'select 1 -- cards'", "psql -f a.sql"];
  expect(scripts.map((shell) => decide({ shell }).outcome)).toEqual(["warn", "allow", "warn"]);
});

it.each(["'", '"', "$a$", "/*", "(", "with delete "])("SQL that repeats %s is read to its end", (piece) => {
  for (const dialect of ["standard", "mysql"] as const) {
    expect(readSql(`drop table a; ${piece.repeat(50_001)}`, dialect)[0]?.operation).toBe("drop table");
  }
});

it("what `find` lists inside a folder that it deletes is not judged again", () => {
  const disk = diskWith(["a/b/c.ts", "a/d.ts", "e/f.ts"]);
  expect(pathsOf("find a e -mindepth 1 -exec rm -r {} +", disk).toSorted()).toEqual([
    "write a/b/**",
    "write a/d.ts/**",
    "write e/f.ts/**",
  ]);
});
