# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
settings_from: POLICY.md
waive:
  - rule: pack/baseline:no-docker
    reason: The integration tests run in containers.
layers:
  - layer: folder/services/billing
    file: services/billing/POLICY.md
    guidance: Amounts are whole cents.
  - layer: pack/baseline
    file: ".policies/baseline/POLICY.md"
    name: baseline
    version: "2.0.1"
  - layer: skill/deploy
    file: ".claude/skills/deploy/POLICY.md"
    name: deploy
  - layer: team
    file: akili-code.toml
    bypass: false
    disabled_tools: [install_tool]
    blocked_commands: [telnet, nc]
    budget:
      per_day_usd: 40
rules:
  - id: fetch-is-fine
    kind: command
    command: [curl]
    action: allow
    priority: 10
    source:
      origin: declared
      file: POLICY.md
  - id: folder/services/billing:ledger
    kind: protected_path
    paths: [migrations/]
    access: [write]
    action: require_approval
    source:
      origin: declared
      file: services/billing/POLICY.md
  - id: pack/baseline:no-docker
    kind: command
    command: [docker]
    action: block
    source:
      origin: declared
      file: ".policies/baseline/POLICY.md"
  - id: pack/baseline:no-sudo
    kind: command
    command: [sudo]
    action: block
    source:
      origin: declared
      file: ".policies/baseline/POLICY.md"
  - id: skill/deploy:no-curl
    kind: command
    command: [curl]
    action: block
    reason: "Use the deploy client, which signs its requests."
    source:
      origin: declared
      file: ".claude/skills/deploy/POLICY.md"
