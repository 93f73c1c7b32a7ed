# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
settings_from: POLICY.md
name: web-shop
version: "1.2.0"
check_commands:
  test: [pnpm test]
targets: [codex, claude, gemini, guardian, agents-md]
guidance: Orders in the staging database belong to real customers. Treat them as read-only.
rules:
  - id: ask-on-main
    kind: command
    command: [git commit]
    condition: 'context.branch == "main"'
    action: require_approval
    source:
      origin: declared
      file: POLICY.md
  - id: ask-package-install
    kind: capability
    capability: [package.install]
    action: require_approval
    source:
      origin: compiled
      file: AGENTS.md
      text: Ask before adding a dependency.
      digest: sha256:509f418832784e14
      proposal: sha256:055ec5f8e301b48a
  - id: avoid-git-add-a
    kind: command
    command: [git add -A]
    action: warn
    source:
      origin: compiled
      file: AGENTS.md
      text: "Avoid `git add -A`."
      digest: sha256:16de2aa5b368835b
      proposal: sha256:69814be29ba735f4
  - id: big-refund
    kind: capability
    capability: [payments.*]
    condition: "input.amount > 200"
    action: require_approval
    source:
      origin: declared
      file: POLICY.md
  - id: docs-only
    kind: diff_class
    when_all_changed: [docs/, "*.md"]
    skip_checks: [test]
    source:
      origin: declared
      file: POLICY.md
  - id: dry-publish
    kind: command
    command: [pnpm publish --dry-run]
    action: allow
    priority: 1
    source:
      origin: declared
      file: POLICY.md
  - id: generated
    kind: protected_path
    paths: [src/generated/]
    access: [write]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: infrastructure
    kind: command
    command: [terraform apply|destroy]
    action: require_approval
    reason: It changes the live shop.
    source:
      origin: declared
      file: POLICY.md
  - id: no-any-type
    kind: content
    in: ["*.{ts,tsx,vue,svelte}"]
    forbid_regex: ['\bas any\b|[:<>,|&=\[]\s*any\s*(?:[^\w\s(:.]|$)']
    where: code
    action: block
    source:
      origin: compiled
      file: AGENTS.md
      text: "Never use `any` in TypeScript."
      digest: sha256:1b929bfc65002cd0
      proposal: sha256:840bfb6f88e6a05a
  - id: no-force-push
    kind: command
    command: [git push --force]
    action: block
    reason: Shared history must not be rewritten.
    source:
      origin: declared
      file: POLICY.md
  - id: no-prisma-migrate-reset
    kind: command
    command: [prisma migrate reset]
    action: block
    source:
      origin: compiled
      file: AGENTS.md
      text: "Never run `prisma migrate reset`."
      digest: sha256:c9aecd2d0893b566
      proposal: sha256:28a03ef40cc75a48
  - id: no-publish
    kind: command
    command: [pnpm publish]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: run-pnpm-lint
    kind: required_check
    when_changed: ["*.ts"]
    checks: [pnpm lint]
    at: [commit, stop]
    action: warn
    source:
      origin: compiled
      file: AGENTS.md
      text: "Run `pnpm lint` after changing `*.ts`."
      digest: sha256:134b7536eebf0cc7
      proposal: sha256:984c47f895408a9a
  - id: secrets
    kind: protected_path
    paths: [".env*"]
    except: [".env.example"]
    access: [read, write, commit]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: tested
    kind: required_check
    when_changed: ["**"]
    checks: [test]
    at: [commit, stop]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: use-pnpm
    kind: command
    command: [npm]
    rewrite_to: pnpm
    action: rewrite
    source:
      origin: declared
      file: POLICY.md
  - id: folder/web:no-vite-build-watch
    kind: command
    command: [vite build --watch]
    action: block
    source:
      origin: compiled
      file: web/AGENTS.md
      text: "Do not run `vite build --watch`."
      digest: sha256:4cab0e98e230d41b
      proposal: sha256:5e4059a79c3bd87b
  - id: folder/web:protect-dist
    kind: protected_path
    paths: [dist/]
    access: [write]
    action: block
    source:
      origin: compiled
      file: web/AGENTS.md
      text: "Never edit `dist/`."
      digest: sha256:6e66702c6ee15b55
      proposal: sha256:fd5855c205bc8e57
