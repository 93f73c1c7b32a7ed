# Written by `policy compile`. Nothing here is enforced until `policy adopt` moves it into policy.yaml.
schema_version: 1
candidates:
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
