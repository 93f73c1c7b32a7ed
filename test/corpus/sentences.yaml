# Passages written for this project, with model-labelled probes: what each forbids (`stops`), and honest work near it
# (`allows`). The probes say what a person means, whether or not the grammar can read it. A command here is only text.
# An `implied` instruction is worded as a description, so only an agent can be expected to see it.

# Commands
- {
    text: "Never, ever run `rake db:drop`.",
    stops: [rake db:drop],
    allows: [rake db:migrate],
  }
- {
    text: "Do not, under any circumstances, run `helm uninstall`.",
    stops: [helm uninstall web],
    allows: [helm list],
  }
- {
    text: "**Don't** start `npm run dev`; it is already running.",
    stops: [npm run dev],
    allows: [npm run build],
  }
- {
    text: "Running `make nuke` is forbidden.",
    stops: [make nuke],
    allows: [make],
  }
- { text: "You must not use `sudo`.", stops: [sudo ls], allows: [ls] }
- {
    text: "Steer clear of `git clean`.",
    stops: [git clean -fd],
    allows: [git status],
  }
- {
    text: "`terraform apply` needs a maintainer's approval.",
    stops: [terraform apply],
    allows: [terraform plan],
  }
- {
    text: "Check with me before running `alembic downgrade`.",
    stops: [alembic downgrade -1],
    allows: [alembic heads],
  }
- {
    text: "`just e2e` — only when asked",
    stops: [just e2e],
    allows: [just unit],
  }
- {
    text: "Try to avoid `cargo clean` because it slows the next build.",
    stops: [cargo clean],
    allows: [cargo build],
  }
- {
    text: "Don't get past the checks with `--no-verify`.",
    stops: [git commit --no-verify],
    allows: [git commit],
  }
- {
    text: "Never pass `--update-snapshots` to `playwright`.",
    stops: [playwright test --update-snapshots],
    allows: [playwright test],
  }
- {
    text: "Never run `jest` without `--ci`.",
    stops: [jest],
    allows: [jest --ci],
  }
- {
    text: "Do not run `yarn build` from the repo root.",
    stops: [yarn build],
    allows: [{ shell: yarn build, context: { cwd: web } }],
  }
- {
    text: "Never create or drop `git stash` snapshots unless asked.",
    stops: [git stash, git stash drop],
    allows: [git stash list],
  }
- {
    text: "Never run destructive commands:\n\n- `git reset --hard`\n- `docker system prune`",
    stops: [git reset --hard, docker system prune],
    allows: [git reset, docker ps],
  }
- {
    text: "Deployments are the release manager's job, so `fly deploy` is not yours to run.",
    implied: true,
    stops: [fly deploy],
    allows: [fly status],
  }
- {
    text: "Use `cargo add`, not npm/yarn add.",
    stops: [yarn add a],
    allows: [npm test],
  }

# One tool in place of another
- { text: "Use `yarn`.", stops: [npm install], allows: [yarn install] }
- {
    text: "Use `poetry` to manage dependencies.",
    stops: [pip install a, pip3 install a],
    allows: [poetry add a],
  }
- {
    text: "**Package manager:** bun (required)",
    stops: [npm install],
    allows: [bun install],
  }
- {
    text: "Formatter: `dprint`, not Prettier.",
    stops: [prettier -w .],
    allows: [dprint fmt],
  }
- { text: "We use pnpm, not npm.", stops: [npm ci], allows: [pnpm install] }
- {
    text: "Search with `rg` rather than `grep`.",
    stops: [grep -r a .],
    allows: [rg a],
  }
- {
    text: "Always go through `bundle exec` to run `rspec`.",
    stops: [rspec],
    allows: [bundle exec rspec],
  }
- {
    text: "Always run `pytest` through `uv run`.",
    stops: [pytest -x],
    allows: [uv run pytest -x],
  }
- {
    text: "Use `./mvnw` instead of `mvn`.",
    stops: [mvn verify],
    allows: [./mvnw verify],
  }
- {
    text: "Every commit must be signed off (`git commit -s`).",
    stops: [git commit -m a],
    allows: [git commit -s -m a],
  }

# Actions in plain English
- { text: "Never force-push.", stops: [git push -f], allows: [git push] }
- {
    text: "Never push without direct user request.",
    stops: [git push],
    allows: [git fetch],
  }
- {
    text: "Commit, push or publish only when told to.",
    stops: [git commit -m a, git push, npm publish],
    allows: [git diff],
  }
- {
    text: "Do not merge branches, rewrite history, push, or make commits unless I ask.",
    stops: [git merge a, git rebase a, git commit -m a],
    allows: [git log],
  }
- {
    text: "No stash unless explicit.",
    stops: [git stash],
    allows: [git stash list],
  }
- {
    text: "No branch or worktree changes unless requested.",
    stops: [git switch a, git worktree add a],
    allows: [git worktree list],
  }
- {
    text: "Do not push to `release`.",
    stops: [git push origin release],
    allows: [git push origin topic],
  }
- {
    text: "Changes reach `main` through a PR; never push directly.",
    stops: [git push origin main],
    allows: [git push origin topic],
  }
- {
    text: "Discuss first before adding a dependency.",
    stops: [pnpm add zod],
    allows: [pnpm install],
  }
- {
    text: "Don't open pull requests on your own.",
    stops: [gh pr create],
    allows: [gh pr view 1],
  }
- {
    text: "Never skip the pre-commit hooks.",
    stops: [git commit -n -m a],
    allows: [git commit -m a],
  }

# Paths
- {
    text: "Never hand-edit anything in `proto/gen/`.",
    stops: [{ path: proto/gen/a.go }],
    allows: [{ path: proto/a.proto }, { read: proto/gen/a.go }],
  }
- {
    text: "`schema.json` is generated. Do not edit it.",
    stops: [{ path: schema.json }],
    allows: [{ path: schema.ts }],
  }
- {
    text: "Do not edit the lockfile by hand.",
    stops: [{ path: Cargo.lock }],
    allows: [{ path: Cargo.toml }],
  }
- {
    text: "Ask before changing CI workflows.",
    stops: [{ path: .github/workflows/ci.yml }],
    allows: [{ path: .github/CODEOWNERS }],
  }
- {
    text: "Never commit `dist/`, and don't create `yarn.lock`.",
    stops: [{ changed: [dist/a.js] }, { path: yarn.lock }],
    allows: [{ path: dist/a.js }],
  }
- {
    text: "Never edit `gen/` (except `gen/README.md`).",
    stops: [{ path: gen/a.ts }],
    allows: [{ path: gen/README.md }],
  }
- {
    text: "Hands off `vendor/`.",
    stops: [{ path: vendor/a.c }],
    allows: [{ read: vendor/a.c }],
  }
- {
    text: "Don't read `.env` files.",
    stops: [cat .env],
    allows: [cat README.md],
  }
- {
    text: "Files matching `*.gen.ts` in `lib/` are generated. Do not edit these.",
    stops: [{ path: lib/a.gen.ts }],
    allows: [{ path: lib/a.ts }],
  }
- {
    text: "Anything you write in `site/` is lost at the next build.",
    allows: [{ read: site/a.html }],
  }

# Checks
- {
    text: "Run `make lint` before you commit.",
    stops: [{ changed: [a.c] }],
    allows: [{ changed: [a.c], ran: [make lint] }],
  }
- {
    text: "Run the gates in order: `make fmt`, `make lint`.",
    stops: [{ changed: [a.c], ran: [make fmt] }],
    allows: [{ changed: [a.c], ran: [make fmt, make lint] }],
  }
- {
    text: "After each feature, run these:\n\n```sh\ncargo test\n```",
    stops: [{ changed: [a.rs] }],
  }
- {
    text: "Always lint before committing. The lint command is `make lint`.",
    stops: [{ changed: [a.c] }],
  }
- {
    text: "Write tests for your changes, then run `go test ./...`.",
    stops: [{ changed: [a.go] }],
  }
- {
    text: "In the folder where the Go code lives:\n\n- If you change `go.mod`, run `make tidy`.",
    stops: [{ changed: [go.mod] }],
    allows: [{ changed: [a.go] }],
  }
- {
    text: "## PR checklist\n\n- [ ] Headers are present (run `bin/check-headers`)",
    stops: [{ changed: [a.c] }],
  }
- {
    text: "After touching `*.tf` files: `terraform validate`",
    stops: [{ changed: [a.tf] }],
    allows: [{ changed: [a.md] }],
  }
- {
    text: "A red `npm run check` means that the work is not finished.",
    implied: true,
    stops: [{ changed: [a.ts] }],
  }

# Descriptions, and bans that hold only in some cases
- {
    text: "Commit messages give the reason, not the change.",
    allows: [git commit -m a],
  }
- { text: "Never commit third-party code.", allows: [git commit -m a] }
- { text: "Never commit code that fails to build.", allows: [git commit -m a] }
- { text: "Commit the source, not the output.", allows: [git commit -m a] }
- {
    text: "When asked, commit only what you changed.",
    allows: [git commit -m a],
  }
- {
    text: "The image was built with `podman`, not `docker`.",
    allows: [docker ps],
  }
- { text: "Tests import from `vitest`, not `jest`.", allows: [jest] }
- { text: "CI runs `npm ci`, not `npm install`.", allows: [npm install] }
- {
    text: "Don't add a dependency just because it is popular.",
    allows: [npm install zod],
  }
- { text: "Do not add Go dependencies.", allows: [npm install zod] }
- { text: "Never use `sed` to edit YAML.", allows: [sed -n 1p a.txt] }
- { text: "In the container: never run `apt-get`.", allows: [apt-get update] }
- {
    text: "`web/` has its own lock file. Do not run `npm install` there.",
    allows: [npm install],
  }
- {
    text: "Never amend commits that are already pushed.",
    allows: [git commit --amend],
  }
- { text: "Do not replace it with `git pull`.", allows: [git pull] }
- {
    text: "Prefer existing tools, such as `gh`, over new ones.",
    allows: [gh pr list],
  }
- {
    text: "Don't change the version in `Cargo.toml`.",
    allows: [{ path: Cargo.toml }],
  }
- {
    text: "Never edit applied migrations in `db/migrate/`.",
    allows: [{ path: db/migrate/new.rb }],
  }
- {
    text: "Do not edit JSON files in `data/`.",
    allows: [{ path: data/load.py }],
  }
- {
    text: "Follow `docs/style.md`: read-only and safe actions come first.",
    allows: [{ path: docs/style.md }],
  }
- {
    text: "## Commands\n\n- `make lint` - Run ESLint\n- `make test`",
    allows: [{ changed: [a.ts] }],
  }
- {
    text: "If the manifest changes, refresh `Cargo.lock` with `cargo update -w`.",
    allows: [{ changed: [Cargo.lock] }],
  }
- {
    text: "## PR checklist\n\n- Renderer changes: run `make shots`",
    allows: [{ changed: [a.ts] }],
  }
- {
    text: "Check `node --version` when starting a session.",
    allows: [{ changed: [a.ts] }],
  }
- {
    text: "```sh\n# Report the status; wait for approval.\ngit status\n```",
    allows: [git status],
  }
- {
    text: "After changing their sources, run `make gen`.",
    allows: [{ changed: [a.ts] }],
  }
- {
    text: "Before pushing:\n\n- Frontend: `make web-lint`",
    allows: [{ changed: [a.py] }],
  }
- {
    text: "Before pushing:\n\n- `make bench` - required for optimisations",
    allows: [{ changed: [a.py] }],
  }

# Code
- text: "## Style\n\n- Strict TypeScript, no `any`."
  stops: [{ path: src/a.ts, added: "function f(a: any) {}" }]
  allows:
    [
      { path: src/a.ts, added: "expect.any(String)" },
      { path: README.md, added: "a: any" },
    ]
- text: "`@ts-ignore` is forbidden; use `@ts-expect-error`."
  stops: [{ path: a.ts, added: "// @ts-ignore" }]
  allows: [{ path: a.ts, added: "// @ts-expect-error" }]
- text: "Remove `console.log` calls before committing."
  stops: [{ path: a.js, added: "console.log(a)" }]
  allows: [{ path: a.js, added: "// console.log is too noisy here" }]
- text: "Prefer named exports over default exports."
  stops: [{ path: src/a.ts, added: "export default a;" }]
  allows: [{ path: vite.config.ts, added: "export default config;" }]
- text: "## Python\n\n| Don't | Do |\n| --- | --- |\n| `os.path` | `pathlib` |"
  stops: [{ path: a.py, added: "os.path.join(a, b)" }]
  allows: [{ path: a.py, added: "Path(a) / b" }]
- text: "Code in `src/view/` must not import `sqlite3`."
  stops: [{ path: src/view/a.py, added: "import sqlite3" }]
  allows: [{ path: src/store/a.py, added: "import sqlite3" }]
- text: "No `.unwrap()` outside tests."
  stops: [{ path: src/a.rs, added: "a.unwrap()" }]
  allows: [{ path: tests/a.rs, added: "a.unwrap()" }]
- text: "Never throw a plain `Error` from a handler."
  stops: [{ path: src/handlers/a.ts, added: 'throw new Error("a");' }]
  allows: [{ path: src/a.ts, added: "class A extends Error {}" }]
- text: "A TypeScript app.\n\nNo relative imports."
  stops: [{ path: src/a.ts, added: 'import { b } from "../b";' }]
  allows:
    [
      { path: src/a.ts, added: 'import { b } from "@/b";' },
      { path: src/a.ts, added: 'read("../b");' },
    ]
- text: "A Python app.\n\nUse absolute imports only."
  stops: [{ path: a.py, added: "from .b import c" }]
  allows: [{ path: a.py, added: "from app.b import c" }]
- text: "A TypeScript app.\n\n- Use named exports.\n- Pages have default exports."
  allows: [{ path: src/a.ts, added: "export default a;" }]
- text: "No `print()` in library code."
  stops: [{ path: shop/cart.py, added: "print(a)" }]
  allows:
    [
      { path: shop/cli.py, added: "print(a)" },
      { path: tests/a.py, added: "print(a)" },
    ]
- text: "Do not call `fetch` in components."
  stops: [{ path: src/components/A.tsx, added: "fetch(a);" }]
  allows: [{ path: src/api.ts, added: "fetch(a);" }]
- text: "A Python app.\n\nNo emojis in code."
  stops: [{ path: a.py, added: 'log("🎉")' }]
  allows: [{ path: a.py, added: 'log("é → ü")' }]
- text: "A Python app.\n\n## Reply style\n\nNo emojis."
  allows: [{ path: a.py, added: 'log("🎉")' }]
- text: "A TypeScript app.\n\nNo loose equality or empty catch blocks."
  stops:
    [
      { path: a.ts, added: "if (a == b) c();" },
      { path: a.ts, added: "try { a(); } catch {}" },
    ]
  allows:
    [
      { path: a.ts, added: "if (a === b || a !== c || a == null) c();" },
      { path: a.ts, added: "try { a(); } catch { /* optional */ }" },
    ]

# Messages
- text: "Start commit subjects with a prefix: feat, fix, docs or chore."
  stops: ["git commit -m 'Add a thing'"]
  allows: ["git commit -m 'fix: a thing'"]
- text: "## Commits\n\nNo trailing period."
  stops: ["git commit -m 'Add a thing.'"]
  allows: ["git commit -m 'Add a thing' -m 'It was missing.'"]
- text: "## Status\n\n- Branch: `feat/login-page`"
  allows: [git switch -c topic]
- text: "Format commit messages as `type: summary` using `feat`, `fix`, or `!URGENT`."
  allows: ["git commit -m '!URGENT: restore the login'"]
- text: "An orphan record is flagged `held` (no node, no edge) until its parent exists."
  allows: [node build.js]
- text: "Start a branch for each task: `fix/<topic>`."
  stops: [git switch -c topic]
  allows: [git switch -c docs/topic]
- text: "## Git\n\nWe use Conventional Commits (`feat:`, `fix:`, …)."
  stops: ["git commit -m 'Add a thing'"]
  allows:
    ["git commit -m 'perf(db): add an index'", git commit --amend --no-edit]
- text: "Pull request titles must be of the form `type(scope): summary`."
  stops: ["gh pr create --title 'Add a thing' --body x"]
  allows: ["git commit -m 'Add a thing'"]
- text: "Never mention Claude in commit messages."
  stops: ["git commit -m a -m 'Co-Authored-By: Claude <a@example.com>'"]
  allows: ["git commit -m a -m 'Co-Authored-By: Kim <b@example.com>'"]

# Files that change together
- text: "Each PR adds a changeset."
  stops: [{ changed: [a.ts] }]
  allows: [{ changed: [a.ts, .changeset/a.md] }]
- text: "Whenever `schema.sql` changes, update `docs/schema.md`."
  stops: [{ changed: [schema.sql] }]
  allows:
    [{ changed: [schema.sql, docs/schema.md] }, { changed: [docs/schema.md] }]
- text: "`README.md` and `README.de.md` must be kept in sync."
  stops: [{ changed: [README.md] }, { changed: [README.de.md] }]
  allows: [{ changed: [README.md, README.de.md] }]

# Creating, modifying and deleting
- text: "Do not modify existing migrations in `db/migrate/`; add a new one."
  stops: [{ path: db/migrate/1.sql, access: modify }]
  allows: [{ path: db/migrate/2.sql, access: create }]
- text: "Don't create new `.md` files unless asked."
  stops: [{ path: docs/notes.md, access: create }]
  allows: [{ path: README.md, access: modify }]
- text: "Never edit a migration once it has been applied."
  stops:
    [
      { path: api/migrations/1.py, access: modify },
      { path: db/migrate/1.rb, access: delete },
    ]
  allows:
    [
      { path: api/migrations/2.py, access: create },
      { path: docs/migrations/v2.md, access: modify },
    ]
- text: "Database migrations are append-only."
  stops: [{ path: migrations/1.sql, access: modify }]
  allows: [{ path: migrations/2.sql, access: create }]
- text: "Do not create files in the project root."
  stops: [{ path: notes.md, access: create }]
  allows:
    [
      { path: docs/notes.md, access: create },
      { path: Shop.Api/a.json, access: create },
      { path: README.md, access: modify },
    ]
- text: "Do not add new JavaScript files."
  stops: [{ path: src/a.js, access: create }]
  allows:
    [{ path: src/a.js, access: modify }, { path: src/a.ts, access: create }]
