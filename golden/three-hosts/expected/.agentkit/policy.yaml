# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
settings_from: POLICY.md
name: ledger
targets: [codex, claude, gemini]
hooks: [codex, claude, gemini]
rules:
  - id: bare-stash
    kind: command
    command: [git stash $]
    action: block
    reason: Name what you stash.
    source:
      origin: declared
      file: POLICY.md
  - id: database
    kind: capability
    capability: [mcp.postgres.*]
    action: require_approval
    source:
      origin: declared
      file: POLICY.md
  - id: generated
    kind: protected_path
    paths: [src/generated/, "*.lock"]
    access: [write]
    action: block
    reason: Regenerate it instead.
    source:
      origin: declared
      file: POLICY.md
  - id: infrastructure
    kind: command
    command: [terraform apply|destroy]
    action: require_approval
    reason: It changes production.
    source:
      origin: declared
      file: POLICY.md
  - id: no-force-push
    kind: command
    command: [git push --force]
    action: block
    reason: Shared history must not be rewritten.
    source:
      origin: declared
      file: POLICY.md
  - id: no-publish
    kind: command
    command: [cargo publish]
    except: [cargo publish --dry-run]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: on-main
    kind: command
    command: [git commit]
    condition: 'context.branch == "main"'
    action: require_approval
    source:
      origin: declared
      file: POLICY.md
  - id: secrets
    kind: protected_path
    paths: [".env*"]
    except: [".env.example"]
    access: [read, write, commit]
    action: block
    source:
      origin: declared
      file: POLICY.md
  - id: use-uv
    kind: command
    command: [pip install]
    rewrite_to: uv add
    action: rewrite
    source:
      origin: declared
      file: POLICY.md
