# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
rules:
  - id: ask-terraform-apply
    kind: command
    command: [terraform apply]
    action: require_approval
    source:
      origin: compiled
      file: AGENTS.md
      text: "Ask before running `terraform apply`."
      digest: sha256:32cd9c73e3dac18d
      proposal: sha256:35e76d0dd17a0eb6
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
