# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
rules:
  - id: no-make-clean
    kind: command
    command: [make clean]
    action: block
    source:
      origin: compiled
      file: AGENTS.md
      text: "Never run `make clean`."
      digest: sha256:2293c2a358f226ca
      proposal: sha256:3368f2420dba448d
  - id: no-terraform-apply
    kind: command
    command: [terraform apply]
    action: block
    source:
      origin: compiled
      file: AGENTS.md
      text: "Never run `terraform apply`."
      digest: sha256:34372cdd4eca21a0
      proposal: sha256:2e1226ff5941a12d
  - id: no-wget
    kind: command
    command: [wget]
    action: block
    source:
      origin: compiled
      file: CLAUDE.md
      text: "Never run `wget`."
      digest: sha256:e3f10d75fac9e009
      proposal: sha256:2e9739feb558e69b
  - id: protect-vendor
    kind: protected_path
    paths: [vendor/]
    access: [write]
    action: block
    source:
      origin: compiled
      file: AGENTS.md
      text: "Never edit `vendor/`."
      digest: sha256:ddbff54ba3ec1061
      proposal: sha256:37cfd91e9eb476c0
