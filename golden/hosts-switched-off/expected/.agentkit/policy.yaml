# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
settings_from: POLICY.md
hooks: [codex, claude, gemini]
rules:
  - id: no-curl
    kind: command
    command: [curl]
    action: block
    source:
      origin: declared
      file: POLICY.md
