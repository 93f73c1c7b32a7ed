# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
settings_from: POLICY.md
name: policy-compiler
exclude: [golden/, src/presets/]
guidance: "A command in a test is text to judge. Some would wipe the machine, so none is ever run."
rules:
  - id: built
    kind: protected_path
    paths: [/dist/]
    access: [write]
    action: block
    reason: "Run `npm run build`."
    source:
      origin: declared
      file: POLICY.md
  - id: checked
    kind: required_check
    when_changed: ["**"]
    checks: [npm test, npm run lint]
    at: [commit, stop]
    action: warn
    source:
      origin: declared
      file: POLICY.md
  - id: new-dependency
    kind: capability
    capability: [package.install]
    action: require_approval
    reason: "Each one is pinned and bundled, and costs start-up time."
    source:
      origin: declared
      file: POLICY.md
  - id: no-force-push
    kind: command
    command: [git push --force]
    action: block
    reason: "Main is released, and its history must stay."
    source:
      origin: declared
      file: POLICY.md
  - id: no-npx-policy
    kind: command
    command: [npx policy]
    action: block
    reason: "It would fetch a stranger's package. Run `node dist/bin.cjs`."
    source:
      origin: declared
      file: POLICY.md
  - id: no-publish
    kind: command
    command: [npm publish]
    action: require_approval
    source:
      origin: declared
      file: POLICY.md
  - id: regenerated
    kind: protected_path
    paths: [golden/*/expected/, golden/*/output.txt, docs/diagnostics.md]
    access: [write]
    action: block
    reason: "Run `npm run golden`, and read the diff."
    source:
      origin: declared
      file: POLICY.md
