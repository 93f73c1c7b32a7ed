# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
rules:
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
  - id: protect-vendor
    kind: protected_path
    paths: [vendor/]
    access: [write]
    action: block
    source:
      origin: compiled
      file: AGENTS.md
      text: "Do not ever edit `vendor/`."
      digest: sha256:ea4312001cae773c
      proposal: sha256:37cfd91e9eb476c0
