import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { systemAt } from "../../../src/io/system.ts";
import { effectsOfScript } from "../../../src/shell/effects.ts";
import { project } from "../../support/project.ts";
import { onDisk } from "../../support/on-disk.ts";

const RULES = [
  { id: "publish", command: "npm publish", except: "npm publish --dry-run", inside_scripts: true },
  { id: "canary", command: "npm publish --tag canary", action: "allow", priority: 1 },
  { id: "pytest", command: "pytest" },
  { id: "force", command: "git push --force" },
  { id: "gen", paths: "src/gen/" },
  { id: "secret", paths: "secret.sh", access: "read" },
];

const manifest = (scripts, more = {}) => JSON.stringify({ ...more, scripts }, null, 2);

const SCRIPTS = {
  test: "pytest",
  codegen: "rm -rf src/gen",
  release: "tsc && sh scripts/ship.sh",
  pub: "npm publish",
  predeploy: "npm publish",
  deploy: "true",
  all: "run-s lint 'ship:*'",
  "ship:npm": "pnpm pub",
  loop: "npm run loop",
};

const FILES = {
  "package.json": manifest(SCRIPTS, { workspaces: ["packages/*"] }),
  "packages/a/package.json": manifest({ out: "npm publish" }, { name: "@acme/a" }),
  "packages/b/package.json": manifest({ out: "true" }, { name: "b" }),
  "scripts/ship.sh": "set -e\nnpm publish\n",
  "scripts/crlf": '#!/usr/bin/env bash\r\ncd "$(dirname "$0")"\r\n./ship.sh\r\n',
  "scripts/tool.py": "#!/usr/bin/env python3\nnpm publish\n",
  "scripts/lib.sh": 'release() { npm publish; }\nlint() { pytest; }\ngit() { command git "$@"; }\n',
  "scripts/wipe.sh": 'rm -rf "$1"\n',
  "scripts/exit.sh": "git checkout $x; echo $x > fix.patch; exec $x\n",
  "dev.sh": `. scripts/lib.sh
case "\${1:-help}" in
  test|lint) lint ;;
  release) release ;;
esac
if [ "$1" = ship ]; then npm publish; fi
[[ $1 == pub* ]] && npm publish
`,
  "flags.sh":
    'while [ $# -gt 0 ]; do case $1 in --publish) P=1;; esac; shift; done\nif [ "$P" = 1 ]; then npm publish; fi\n',
  "clean.sh": 'DIR=""\n[ -n "$CI" ] && DIR=out\n[ -z "$DIR" ] && exit 1\nrm -rf "$DIR"/*\n',
  "secret.sh": "npm publish\n",
  Makefile: `NPM ?= npm
OUT ?=
.PHONY: test
test: ## run the tests
\tpytest -q
ship: test | out
\t@$(NPM) \\
\t  publish $(ARGS)
again: ; $(MAKE) ship
clean:
\t$(RM) -r $(OUT)/* src/gen
ci:
ifeq ($(MODE),release)
\tnpm publish
else
\techo npm publish
endif
pub-%:
\t-$* publish
include more.mk
a: b
b: a
`,
  "more.mk": "define upload\n\t$(1) publish\nendef\nup:\n\t$(call upload,npm)\n",
  justfile: `tool := "npm"
alias s := ship

test *args:
    pytest {{args}}

[group('release')]
ship flags="": test
    @{{tool}} publish {{flags}}

dry: (ship "--dry-run")
both: test && ship

py:
    #!/usr/bin/env python3
    npm publish
`,
  "src/gen/a.ts": "",
  ".gitignore": "tmp\nnode_modules\n",
  "tmp/x.sh": "npm publish; ./new.sh\n",
  "node_modules/.bin/x": "#!/bin/sh\nnpm publish\n",
};

test("an existing line is judged only by the rules that look inside scripts", () => {
  const { wrongOf, decide } = onDisk(RULES, FILES);
  expect(
    wrongOf(`
      allow npm test
      allow pnpm codegen
      block pnpm release
      block cd src && yarn run release
      block bun run release
      block node --run release
      allow npm release
      block npm run deploy
      allow npm run pub -- --dry-run
      allow pnpm pub --dry-run
      allow pnpm pub --tag canary
      block pnpm all
      allow pnpm loop
      block pnpm --filter a out
      block npm run out -w packages/a
      block yarn workspace @acme/a out
      block pnpm -r out
      allow pnpm --filter b out
      allow pnpm --filter '!a' out
      block pnpm -C packages/a out
      block scripts/crlf
      block sudo bash -e scripts/ship.sh
      block for f in scripts/s*.sh; do sh "$f"; done
      block sh < scripts/ship.sh
      allow bash -n scripts/ship.sh
      allow cat scripts/ship.sh
      allow ./scripts/tool.py
      allow ./dev.sh
      allow ./dev.sh test
      block ./dev.sh release
      block ./dev.sh ship
      block ./dev.sh publish
      block ./dev.sh "$task"
      block ./flags.sh -a -b -c --publish
      allow . scripts/lib.sh; lint
      block . scripts/lib.sh; release
      block . scripts/lib.sh; git push -f
      allow sh scripts/wipe.sh src/gen
      block sh scripts/wipe.sh ~
      block pnpm codegen; rm -rf src/gen
      allow sh scripts/exit.sh; git apply fix.patch
      allow sh tmp/x.sh; node_modules/.bin/x
      allow ./secret.sh
      allow ./clean.sh
      allow make
      allow make -j 4 test clean a
      block make test ship
      block make V=1 ship
      block make -C src -f ../Makefile ship
      block make again
      allow make -n ship
      allow make ship ARGS=--dry-run
      allow make ship NPM=echo
      allow make ci MODE=debug
      block make ci MODE=release
      block make ci
      block make pub-npm
      block make up
      allow just
      allow just test ship
      block just s
      block just py both
      allow just py
      allow just dry
      allow just ship --dry-run
      allow just tool=echo ship
      allow just --show ship`),
  ).toEqual([]);
  expect(decide("pnpm release").explanation).toContain("`pnpm release` › `scripts/ship.sh:2` › `npm publish`");
  expect(decide("pnpm pub").explanation).toContain("`pnpm pub` › `package.json:9` › `npm publish`");
  expect(decide("make again").explanation).toContain("`make again` › `Makefile:9` › `Makefile:7` › `npm publish");
});

test("a new line is judged as if it had been typed", () => {
  const { repo, wrongOf } = onDisk(RULES, FILES);
  repo.write("new.sh", "git push -f\n");
  repo.write("calls.sh", 'make test\n"$EDITOR" x\n./calls.sh\n');
  repo.write("bad.sh", "if then\n");
  repo.write("package.json", manifest({ ...SCRIPTS, tx: "pytest -x", lint: "eslint ." }));
  repo.write("Makefile", `${FILES.Makefile.replace("?= npm", "?= pytest")}mine: test\n\trm src/gen/a.ts\n`);
  repo.write("justfile", `${FILES.justfile}\nmine:\n    git push -f\n`);
  repo.write("scripts/lib.sh", `${FILES["scripts/lib.sh"].replaceAll("\n", "\r\n")}other() { git push -f; }\n`);
  fs.symlinkSync("dev.sh", repo.at("link.sh"));
  expect(
    wrongOf(`
      block bash new.sh
      block ./new.sh
      block source new.sh
      allow sh tmp/x.sh
      allow sh calls.sh; sh bad.sh
      block pnpm tx
      allow pnpm test; pnpm lint; make test; just test; ./dev.sh test; ./link.sh test
      block make ship
      block make mine
      block just mine
      block echo 'git push -f' > /tmp/none/x && chmod +x /tmp/none/x && /tmp/none/x
      block echo 'git push -f' > tmp/x.sh; sh tmp/x.sh
      block echo true > a.sh; echo 'git push -f' >> a.sh; sh a.sh
      allow echo 'git push -f' > a.sh; echo true > a.sh; sh a.sh
      allow echo 'git push -f' > a.sh
      allow echo true >> dev.sh; ./dev.sh test
      block printf 'x:\\n\tgit push -f\\n' > Makefile; make
      block echo '{"scripts":{"x":"git push -f"}}' > package.json; npm run x`),
  ).toEqual([]);
});

test("outside git no line is new", () => {
  const { repo, wrongOf } = onDisk(RULES, FILES);
  fs.rmSync(repo.at(".git"), { recursive: true });
  expect(wrongOf("allow make test\nblock make ship")).toEqual([]);
});

test("a script past a limit matches nothing, and the typed commands after it still count", () => {
  const chain = Array.from({ length: 12 }, (_, at) => [`${at}.sh`, `${`./${at + 1}.sh\n`.repeat(9)}`]);
  const doubling = Array.from({ length: 15 }, (_, at) => `V${at} = ${`$(V${at + 1})`.repeat(9)}\n`).join("");
  const { wrongOf } = onDisk(RULES, {
    ...Object.fromEntries(chain),
    "12.sh": "npm publish\n",
    "large.sh": `npm publish\n${"#".repeat(2 ** 20)}`,
    Makefile: `${doubling}x:\n\techo $(V0)\n`,
  });
  expect(wrongOf("allow ./0.sh; ./large.sh; make\nblock ./0.sh; make; git push -f\nblock ./10.sh")).toEqual([]);
});

const ECHOES = `A = a
B := $(A) b
B += c
A ?= unused
override C = \${B}-d # a comment
.DEFAULT_GOAL := all
first: ; echo first
all: one two.out | three
\t@echo $@ $< $(B) \\
\t  continued
one three:
\t-echo $@ $(C)
%.out: one
\techo $* $^
ifeq ($(A),x)
three: four
else ifneq ($(A),a)
three: five
else
three: first
endif
define say
echo said $(1)
echo again
endef
four five::
\t$(call say,$@)
`;

// `make -n` prints each command and runs none.
test.skipIf(spawnSync("make", ["--version"]).error).each(["", "three A=x", "three A=y", "two.out", "first"])(
  "the commands of `make %s` are those that GNU make prints",
  (words) => {
    const { dir } = project({ Makefile: ECHOES });
    const system = systemAt(dir);
    const printed = spawnSync("make", ["-n", ...words.split(" ").filter(Boolean)], {
      cwd: dir,
      encoding: "utf8",
      env: { PATH: process.env.PATH },
    }).stdout;
    const found = effectsOfScript(`make ${words}`, system.root, system, { mayLookInto: () => true }).flatMap(
      (effect) => (effect.kind === "command" && effect.origin ? effect.invocation.argv.join(" ") : []),
    );
    const commands = printed
      .replaceAll("\\\n", "")
      .trim()
      .split("\n")
      .map((line) => line.trim().replace(/\s+/g, " "));
    expect(found.toSorted()).toEqual(commands.toSorted());
  },
);
