# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
rules:
  - id: no-git-push-force
    kind: command
    command: [git push --force, git push --force-with-lease]
    action: block
    source:
      origin: compiled
      file: AGENTS.md
      text: Never force-push.
      digest: sha256:0b7697dcb03c1057
      proposal: sha256:4b2e1907de9feca3
  - id: protect-src-generated
    kind: protected_path
    paths: [src/generated/]
    access: [write]
    action: block
    source:
      origin: compiled
      file: AGENTS.md
      text: "Do not edit `src/generated/`; run `pnpm codegen` instead."
      digest: sha256:f1789f0caa60b5da
      proposal: sha256:bf88d57b7d0f5909
  - id: use-pnpm-not-npm
    kind: command
    command: [npm]
    rewrite_to: pnpm
    action: rewrite
    source:
      origin: compiled
      file: AGENTS.md
      text: "Use `pnpm`, not `npm`."
      digest: sha256:41c1f041c938cf62
      proposal: sha256:98317f5f351cdc23
