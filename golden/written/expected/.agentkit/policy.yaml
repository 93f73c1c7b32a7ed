# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
settings_from: POLICY.md
targets: [guardian, agents-md, claude]
rules:
  - id: changelog
    kind: co_change
    when_changed: [src/]
    also_change: [CHANGELOG.md, ".changeset/"]
    at: [stop]
    action: warn
    source:
      origin: declared
      file: POLICY.md
  - id: conventional
    kind: message
    text_of: [commit, pr_title]
    conventional: [feat, fix, docs]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: layering
    kind: content
    in: [packages/ui/]
    forbid_import: ["@acme/core"]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: no-only
    kind: content
    in: ["*.test.ts"]
    forbid: [".only("]
    where: code
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: no-trailer
    kind: message
    text_of: [commit]
    forbid: ["Co-Authored-By:"]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: no-yarn
    kind: protected_path
    paths: [yarn.lock]
    access: [create]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: prod
    kind: command
    command: [kubectl]
    condition: 'context.env.KUBECONFIG contains "prod"'
    action: block
    source:
      origin: declared
      file: POLICY.md
