# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
# Kept by the platform group.
schema_version: 1
unresolved: block
rules:
  - id: no-wget
    kind: command
    command: [wget]
    action: block
    source:
      origin: declared
  # Patches go upstream first.
  - id: vendor
    kind: protected_path
    paths: [vendor/**]
    access: [write]
    action: block
    reason: Vendored.
    source:
      origin: declared
