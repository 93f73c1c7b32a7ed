# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
settings_from: POLICY.md
targets: [codex, claude, agents-md]
hooks: [claude]
sources: [docs/rules.md, docs/locked.md]
rules:
  - id: no-go-test
    kind: command
    command: [go test]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: tested
    kind: required_check
    when_changed: ["**"]
    checks: [go test ./...]
    at: [commit, stop]
    action: warn
    source:
      origin: declared
      file: POLICY.md
