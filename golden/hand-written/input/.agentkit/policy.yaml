schema_version: 1
# Kept by the platform group.
unresolved: block
rules:
  # Patches go upstream first.
  - { id: vendor, paths: ["vendor/**"], action: block, reason: Vendored. }
  - id: no-wget
    executables: [wget]
    action: Deny
