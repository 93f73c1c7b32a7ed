import { describe, expect, test } from "vitest";
import { answerTo, decisionOn, rulesIn } from "../../support/instructions.ts";

const ASK = "require_approval";

/** Each case is a text, and the answer to each of some commands once its rules are adopted. */
function answers(cases) {
  test.each(cases)("%j", (text, expected) => {
    const given = Object.keys(expected).map((shell) => [shell, answerTo(text, shell)]);
    expect(Object.fromEntries(given)).toEqual(expected);
  });
}

describe("a ban takes its action from its sentence", () => {
  answers([
    ["Never run `rake db:drop`.", { "rake db:drop": "block", "rake db:seed": "allow" }],
    ["Ask before running `just reset` or `just seed`.", { "just reset": ASK, "just seed": ASK, just: "allow" }],
    ["Do not run `make ship` unless the user asks for it.", { "make ship": ASK }],
    ["Only run `make ship` when told to.", { "make ship": ASK }],
    ["`helm upgrade` requires approval.", { "helm upgrade x y": ASK }],
    ["`make ship` must only be run by a maintainer.", { "make ship": ASK }],
    ["Do not push on the user's behalf.", { "git push": ASK }],
    ["Under no circumstances should you run `make ship`.", { "make ship": "block" }],
    ["Use `cargo check` instead of `cargo build` when possible.", { "cargo build": "warn" }],
    ["Avoid `git add -A`.", { "git add -A": "warn", "git add a.go": "allow" }],
    ["Don't run `make soak` unless absolutely necessary.", { "make soak": "warn" }],
  ]);
});

describe("a ban finds its commands", () => {
  answers([
    ["Never run `mvn`, `ant`, or `javac` directly.", { "mvn verify": "block", ant: "block", "javac A.java": "block" }],
    ["Do not use Yarn or pip.", { yarn: "block", "pip list": "block" }],
    ["Never run risky commands (`git clean`, `git stash`).", { "git clean -f": "block", "git status": "allow" }],
    ["**bin/ship** - **NEVER USE THIS**", { "bin/ship": "block" }],
    ["`make wipe` empties the database. Never run it.", { "make wipe": "block" }],
    ["`yarn` is not allowed.", { yarn: "block" }],
    ["Never install packages with `pip`.", { "pip install x": "block" }],
    ["Never use `npm` to install packages.", { "npm install": "block" }],
    ["Don't use `zap edit`.\n\n```sh\nzap list\n```", { "zap edit 1": "block", "zap list": "allow" }],
    ["Do not attempt to run `sbt`, as it is slow for large trees.", { sbt: "block" }],
    ["Never publish the crate (`cargo publish`).", { "cargo publish": "block", "cargo test": "allow" }],
    ["Never run commands that lose work (`git clean`).", { "git clean -f": "block", "git log": "allow" }],
    ["Never start the site with `yarn start`.", { "yarn start": "block" }],
    ["Never use `git add *`.", { "git add '*'": "block", "git add a.go": "allow" }],
    ["Never run `pnpm run dev`.", { "pnpm run dev": "block", "pnpm dev": "block" }],
  ]);

  test("package.json tells a script from a program", () => {
    const options = { scripts: ["db:wipe"] };
    expect(answerTo("Never use `db:wipe`.", "npm run db:wipe", options)).toBe("block");
    expect(rulesIn("Never use `db:wipe`.")).toEqual([]);
  });
});

describe("use A, not B", () => {
  answers([
    ["Use `pnpm`, not npm or yarn.", { "npm test": "pnpm test", "yarn test": "pnpm test", "pnpm test": "allow" }],
    ["Always use `hatch` (never pip).", { "pip list": "block", "hatch test": "allow" }],
    ["Prefer `just fmt` over `black`.", { "black .": "warn", "just fmt": "allow" }],
    ["Use `just unit` rather than calling `jest`.", { jest: "block" }],
    ["Instead of `gradle`, use `./gradlew`.", { "gradle build": "./gradlew build" }],
    ["Run tests with `make test`, not `go test`.", { "go test ./...": "block", "go vet": "allow" }],
    ["Use `git mv`, never `mv` + `git add`.", { "mv a b": "git mv a b", "git add b": "allow" }],
    ["Tools:\n\n- Only use poetry, never pip", { "pip list": "block" }],
    ["Prefer `rg` to `grep`.", { "grep a": "warn", "rg a": "allow" }],
    ["Use `rg` instead of `grep` and `fd` instead of `find`.", { "grep a": "block", "find .": "block", fd: "allow" }],
    ["Specs must be run with `make spec`, not with `rspec`.", { rspec: "block" }],
    ["Use `bin/rake`, not `rake`.", { "rake spec": "block", "bin/rake spec": "allow" }],
    ["| Don't | Do |\n| - | - |\n| `npm run` | `pnpm run` |", { "npm run a": "pnpm run a" }],
    ["```sh\nln -sf a b  # NOT: ln -s a b\n```", { "ln -s x y": "ln -sf x y", "ln -sf x y": "allow" }],
  ]);

  test("an objection names what to use", () => {
    expect(rulesIn("Use `just unit`, not `jest`.")).toMatchObject([{ reason: "Use `just unit` instead." }]);
  });
});

describe("a ban never catches its alternative", () => {
  answers([
    ["Never run `pytest`; use `uv run pytest`.", { "pytest -x": "uv run pytest -x", "uv run pytest": "allow" }],
    ["Never run `ruff` directly.\n\n# Lint\n\n```sh\nuv run ruff check\n```", { "uv run ruff check": "allow" }],
    ["Avoid `pytest`; use `uv run pytest`.", { pytest: "warn", "uv run pytest": "allow" }],
    ["Never run `pnpm test`. Run `pnpm test <file>`.", { "pnpm test": "block", "pnpm test a.ts": "allow" }],
    ["Never force-push; use `--force-with-lease`.", { "git push -f": "block", "git push --force-with-lease": "allow" }],
    ["Use our copy (`bin/mvn` on Unix). Never use the system `mvn`.", { mvn: "block", "bin/mvn": "allow" }],
    ["Never run `mypy`; use `nox -s mypy`.", { "mypy a.py": "block", "nox -s mypy": "allow" }],
    ["Never run `git`, except `git status`.", { "git log": "block", "git status": "allow" }],
  ]);
});

describe("flags", () => {
  answers([
    ["Do not pass `--watch` to `jest`.", { "jest --watch": "block", jest: "allow", "tsc --watch": "allow" }],
    ["Never use `--no-verify`.", { "git commit --no-verify": "block", "git commit": "allow" }],
    ["Never use the `--yolo` flag.", { "tool --yolo": "block" }],
    ["Never run `vitest` without `--run`.", { vitest: "block", "vitest --run": "allow" }],
    ["Don't run `go test` with no arguments.", { "go test": "block", "go test ./a": "allow" }],
    ["Always sign tags with `git tag -s`.", { "git tag v1": "git tag -s v1", "git tag -s v1": "allow" }],
    ["Commits must be signed off (`git commit -s`).", { "git commit": "git commit -s" }],
    ["Sign every commit with `git commit -S`.", { "git commit": "git commit -S" }],
    ["Always use `-S` when committing.", { "git commit": "git commit -S" }],
    ["Always pass `-q` to `mvn test` and `mvn verify`.", { "mvn test": "mvn test -q", "mvn verify": "mvn verify -q" }],
    ["Always pass `--locked` to `cargo build`.", { "cargo build": "cargo build --locked" }],
  ]);
});

describe('"always use X" bans the other ways', () => {
  answers([
    ["Package manager: `pnpm` only.", { "npm test": "pnpm test" }],
    ["Always use the wrapper (`./gradlew`).", { "gradle build": "./gradlew build" }],
    ["Use `uv run` for all scripts.", { "python a.py": "uv run python a.py" }],
    ["Always run `mypy` through `poetry run`.", { mypy: "poetry run mypy" }],
    ["Always use pnpm.", { "npm test": "pnpm test" }],
    [
      "Prefix every command with `devbox run`.\n\n```sh\ndevbox run make\n```",
      { "make all": "devbox run make all", "devbox run make": "allow", ls: "allow" },
    ],
  ]);
});

describe("actions in plain English", () => {
  answers([
    ["Never force-push.", { "git push -f": "block", "git push": "allow" }],
    ["Force pushing is forbidden.", { "git push --force": "block" }],
    ["Don't commit, push, or open PRs unless asked.", { "git commit": ASK, "git push": ASK, "gh pr create": ASK }],
    ["Never cut a release or comment on an issue.", { "gh release create": "block", "gh issue comment 1": "block" }],
    ["Never push to `main`.", { "git push origin HEAD:main": "block", "git push origin topic": "allow" }],
    ["No dependencies without approval.", { "npm install left-pad": ASK, "npm ci": "allow" }],
    ["Never run risky git commands such as `git clean`.", { "git clean -f": "block", "git status": "allow" }],
    ["Adding dependencies needs approval.", { "npm install left-pad": ASK, "npm ci": "allow" }],
    ["Ask before remote actions such as pushing or opening PRs.", { "git push": ASK, "gh pr create": ASK }],
    ["Never use `--no-verify` when making a commit or push.", { "git push --no-verify": "block", "git push": "allow" }],
    ["Never create a worktree.", { "git worktree add x": "block", "git worktree list": "allow" }],
    ["Never skip the pre-commit hooks.", { "git commit --no-verify": "block" }],
  ]);

  test("a commit is judged by the branch that it is on", () => {
    const on = (branch) => decisionOn("No direct commits to main.", { shell: "git commit", context: { branch } });
    expect([on("main").outcome, on("topic").outcome]).toEqual(["block", "allow"]);
  });
});

describe("an item inherits from its lead-in", () => {
  answers([
    ["## Never\n\n- Run `make ship`\n- Force-push", { "make ship": "block", "git push -f": "block" }],
    ["**Ask first**\n\n- Adding dependencies\n- `make seed`", { "pip install x": ASK, "make seed": ASK }],
    ["- 🚫 **Never:** rebase, push tags", { "git rebase": "block", "git push --tags": "block" }],
    ["Do not run these commands:\n\n```sh\nmake wipe\n```", { "make wipe": "block" }],
    ["```sh\njust bless  # ask the user first\njust test\n```", { "just bless": ASK, "just test": "allow" }],
    ["## What an agent must never do\n\n- Open issues, merge PRs, or rebase", { "gh pr merge 1": "block" }],
    ["**Ask first:** before running `make seed`", { "make seed": ASK }],
    ["## Tips\n\n- Never run `make wipe`.", { "make wipe": "block" }],
    ["<rules>\nNever run `make wipe`.\n</rules>", { "make wipe": "block" }],
  ]);
});
