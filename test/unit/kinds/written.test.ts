import { expect, test } from "vitest";
import { analyse } from "../../../src/analysis/analyse.ts";
import { diffPolicies } from "../../../src/analysis/diff/diff-policies.ts";
import { onDisk } from "../../support/on-disk.ts";
import { decider, policyOf } from "../../support/policy.ts";

test("messages", () => {
  const rules = [
    { text_of: ["commit", "pr_title"], conventional: ["feat", "fix"] },
    { text_of: ["commit", "pr_body"], forbid: "Co-Authored-By:", forbid_regex: "^WIP" },
    { text_of: "branch", require_regex: "^(feat|fix)/" },
  ];
  const { wrongOf, repo } = onDisk(rules, { "good.txt": "fix: a\r\n", "bad.txt": "a\n" });
  expect(
    wrongOf(`
      allow git commit -am 'feat(cli)!: a' -m body -s
      block git commit -am 'chore: a'
      block git commit --message=feat:a
      block git commit -m 'fix: a' -m 'WIP'
      block git commit --amend --no-edit --trailer co-authored-by=A
      block git commit -m "$TITLE" -m 'co-authored-by: A'
      allow git commit -m "$TITLE"; git commit; git commit -C HEAD; git commit --dry-run -m a
      allow git commit -m 'fixup! a'; git commit --squash HEAD -m a; git commit -m 'Revert "a"'; git merge -m a b
      block git commit -m 'Merge the two parsers'
      block git commit -m "Update $FILE"
      block git commit -m "chore: $WHAT"
      allow git commit -m "fix: $A"; git commit -m "fix($A b): c"; git commit -m "fix$A b"; git commit -m "Merge $A"
      allow git branch a origin/a; git switch -c a upstream/a
      allow git commit -F good.txt; git commit -F missing.txt
      block git commit -F bad.txt
      block echo a | git commit -F -
      block git commit -m "$(cat bad.txt)"
      block git commit -m "$(< bad.txt)"
      block git commit -F - < bad.txt
      block cat bad.txt | git commit -F -
      block gh pr edit 1 --title "$(cat bad.txt)"
      allow git commit -m "$(cat good.txt)"; git commit -m "$(cat missing.txt)"; git commit -m "fix: $(cat bad.txt)"
      allow cat bad.txt | sed 's/^/fix: /' | git commit -F -; cat good.txt bad.txt | git commit -F -
      allow write-message > bad.txt; git commit -m "$(cat bad.txt)"
      block echo a > m; git commit -F m; rm m
      allow git stash -m a; git tag -m a v1; gh issue create --title a; gh pr comment -b WIP
      allow gh pr create -t 'fix: a' -b b
      block gh pr edit 1 --title a
      block echo WIP | gh pr create --fill --body-file -
      allow git switch -c fix/a; git checkout main; git checkout -b a origin/a; git branch -m a fix/b; git checkout -b "$B"
      allow git branch; git branch -d a; git branch --list a; git branch --contains a; git branch -u origin/a a
      block git checkout -b a
      block git branch a main
      block git branch -M a
      block git push origin HEAD:a
      block git push origin +fix/a:refs/heads/a
      allow git push origin HEAD:fix/a HEAD:main HEAD:refs/for/main "HEAD:$B" :a v1:v1 v1:refs/tags/v2
      allow git push fork HEAD:a; git push -n origin HEAD:a
      allow cd "$(mktemp -d)" && git init && git checkout -b a && git commit -m a
      block git worktree add -b a ../a`),
  ).toEqual([]);
  repo.write(".git/MERGE_HEAD", repo.git("rev-parse", "HEAD"));
  expect(wrongOf("allow git commit -m 'Resolve the conflicts'")).toEqual([]);
});

test("`modify` and `delete` are about the files that HEAD has, and `create` about the others", () => {
  const rules = [
    { paths: "db/old/", access: "modify" },
    { paths: "db/kept/", access: "delete" },
    { paths: "*.md", access: "create" },
  ];
  const { wrongOf, repo } = onDisk(rules, { "db/old/1.sql": "", "db/kept/1.sql": "", "README.md": "" });
  for (const file of ["db/old/2.sql", "db/kept/2.sql", "notes.md"]) repo.write(file, "");
  expect(
    wrongOf(`
      block sed -i s/a/b/ db/old/1.sql
      block cp a db/old/1.sql
      block mv db/old/2.sql db/old/1.sql
      allow rm db/old/1.sql; echo > db/old/2.sql; mkdir -p db/old; echo > "db/old/$(date).sql"
      allow git restore db/old/1.sql; git checkout HEAD -- db/old/1.sql; git stash push db/old/1.sql
      allow chmod +x db/old/1.sql; touch db/old/1.sql
      block rm -r db
      block mv db/kept db/other
      block git rm db/kept/1.sql
      block unlink db/kept/1.sql
      block find db -name '1.*' -delete
      allow echo > db/kept/1.sql; rm db/kept/2.sql; mv db/kept/2.sql db/kept/3.sql
      block touch docs/a.md
      block echo > notes.md
      block mv README.md READ.md
      allow echo > README.md; rm notes.md; git clean -fd; cat a.md`),
  ).toEqual([]);
});

test("a condition sees the environment that the command would see", () => {
  const rules = [{ command: "kubectl", condition: 'context.env.KUBE contains "prod"' }];
  const withKube = (value) => onDisk(rules, {}, { variable: (name) => (name === "KUBE" ? value : undefined) }).wrongOf;
  expect(
    withKube(undefined)(`
      allow kubectl get a; KUBE=prod ls; kubectl get b; (export KUBE=prod); kubectl get c
      block env KUBE=prod kubectl get a
      block KUBE=prod bash -c 'kubectl get a'
      block export KUBE=$(cat file); kubectl get a`),
  ).toEqual([]);
  expect(
    withKube("prod")(`
      block kubectl get a
      allow KUBE=dev kubectl get a; env -u KUBE kubectl get a; env -i kubectl get a; unset KUBE; kubectl get a`),
  ).toEqual([]);
  expect(decider(policyOf(rules))({ argv: ["kubectl"], context: { env: { KUBE: "prod" } } }).outcome).toBe("warn");
});

test("a condition sees the command as one string", () => {
  const decide = decider(policyOf([{ command: "psql", condition: 'input.command contains "-c DROP TABLE"' }]));
  expect(["psql -c 'DROP TABLE a'", "psql -c 'SELECT 1'"].map((shell) => decide({ shell }).outcome)).toEqual([
    "warn",
    "allow",
  ]);
});

test.each([
  [{ in: "src/", forbid: "any" }, { where: "code" }, { path: "src/x.ts", added: "// any" }],
  [{ in: "*.py", forbid_import: "os" }, { forbid_import: "os.path" }, { path: "x.py", added: "import os" }],
  [{ forbid_regex: String.raw`\bvar\s` }, { except: "*.js" }, { path: "x.js", added: "var " }],
  [
    { text_of: "commit", conventional: "fix" },
    { conventional: ["fix", "wip"] },
    { message: "wip: x", text_of: "commit" },
  ],
  [{ text_of: ["commit", "pr_body"], forbid: "AI" }, { text_of: "commit" }, { message: "AI", text_of: "pr_body" }],
  [{ when_changed: "src/**", also_change: "a.md" }, { also_change: ["a.md", "/b.md"] }, { changed: ["src/x", "b.md"] }],
  [{ paths: "a.sql" }, { access: ["create", "modify"] }, { path: "a.sql", access: "delete" }],
  [
    { command: "a", condition: 'context.env.A != ""' },
    { condition: 'context.env.A == "x"' },
    { argv: ["a"], context: { env: { A: "y" } } },
  ],
])("%j is loosened by %j", (rule, change, witness) => {
  const { loosened, tightened, undecided } = diffPolicies(policyOf([rule]), policyOf([{ ...rule, ...change }]));
  expect([loosened[0]?.witness, tightened, undecided]).toEqual([witness, [], []]);
});

test.each([
  [
    ["conflict"],
    [
      { in: "*.ts", forbid: "as any" },
      { forbid: "any", action: "block" },
    ],
  ],
  [
    ["conflict"],
    [
      { text_of: "commit", conventional: true },
      { text_of: "commit", conventional: "fix", action: "block" },
    ],
  ],
  [["redundant_rule"], [{ forbid_import: "a" }, { forbid_import: "a", in: "*.go" }]],
  [["dead_rule"], [{ in: "*.md", forbid_import: "a" }]],
  [["dead_rule"], [{ when_changed: "src/a.ts", also_change: "src/" }]],
  [
    ["ambiguous_match"],
    [
      { in: "src/", forbid: "a" },
      { in: "*.ts", forbid: "a", action: "block" },
    ],
  ],
  [[], [{ forbid: "a" }, { forbid: "b", action: "block" }, { forbid_regex: String.raw`\bc\b`, where: "code" }]],
  [
    [],
    [
      { text_of: "commit", forbid: "a" },
      { text_of: "commit", conventional: true, action: "block" },
    ],
  ],
  [
    [],
    [
      { when_changed: "src/", also_change: "a.md" },
      { when_changed: "src/", also_change: "b.md", action: "block" },
    ],
  ],
  [[], [{ paths: "/yarn.lock", access: "create" }]],
])("the analysis reports %j for %j", (codes, rules) => {
  expect(analyse(policyOf(rules), () => false).diagnostics.map(({ code }) => code)).toEqual(codes);
});
