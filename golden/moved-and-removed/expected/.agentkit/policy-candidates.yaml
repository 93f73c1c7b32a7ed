# Written by `policy compile`. Nothing here is enforced until `policy adopt` moves it into policy.yaml.
schema_version: 1
candidates:
  - id: no-make-ship
    kind: command
    command: [make ship]
    action: block
    source:
      origin: compiled
      file: AGENTS.md
      text: "Never run `make ship`."
      digest: sha256:6d3640e3dd72577b
      proposal: sha256:ac86065c8cfa8056
