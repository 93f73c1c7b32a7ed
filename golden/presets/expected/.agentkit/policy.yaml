# Written by `policy sync`. Commit it and review it like a lock file.
# A rule that is declared in another file is edited there. Any other rule may be edited here.
schema_version: 1
settings_from: POLICY.md
presets: [git, databases]
targets: [codex, claude, agents-md]
waive:
  - rule: preset/git:drop-stash
    reason: Our stashes are scratch.
rules:
  - id: preset/databases:all-rows
    kind: capability
    capability: [db.query, db.command]
    condition: "exists input.unbounded and input.unbounded == true"
    action: require_approval
    reason: "It deletes or updates every row, or grants everything on every database."
    source:
      origin: declared
      file: POLICY.md
  - id: preset/databases:drop
    kind: capability
    capability: [db.query]
    condition: 'exists input.operation and input.operation in ["drop database", "drop schema", "drop keyspace", "drop table", "drop tables", "drop column", "drop owned", "drop user", "drop role", "truncate"]'
    action: require_approval
    reason: "It drops or truncates a database, a table, a column or a user."
    source:
      origin: declared
      file: POLICY.md
  - id: preset/databases:drop-commands
    kind: command
    command:
      - dropdb|dropuser|pg_dropcluster
      - mysqladmin|mariadb-admin drop
      - pg_restore --clean --dbname
      - "mongorestore --drop !--dryRun"
      - heroku pg:reset
    except: ["* --help|--version"]
    action: require_approval
    reason: "It drops a database, or restores a dump over it."
    source:
      origin: declared
      file: POLICY.md
  - id: preset/databases:flush
    kind: capability
    capability: [db.command]
    condition: 'exists input.operation and input.operation in ["flushall", "flushdb", "drop", "dropdatabase", "dropcollection", "dropallusers"]'
    action: require_approval
    reason: "It empties a database of Redis, or drops one of MongoDB or a collection."
    source:
      origin: declared
      file: POLICY.md
  - id: preset/databases:reset
    kind: command
    command:
      - prisma migrate reset
      - prisma db push --force-reset|--accept-data-loss
      - drizzle-kit push --force
      - knex migrate:rollback --all
      - sequelize|sequelize-cli db:drop|db:migrate:undo:all
      - typeorm schema:drop
      - rails|rake db:drop*|db:reset*|db:purge*|db:migrate:reset|db:schema:load*|db:truncate_all|db:seed:replant
      - django-admin|manage.py flush|reset_db
      - python|python3 manage.py|*/manage.py flush|reset_db
      - alembic downgrade base
      - artisan|sail migrate:fresh|migrate:refresh|migrate:reset|db:wipe
      - php|sail artisan migrate:fresh|migrate:refresh|migrate:reset|db:wipe
      - console doctrine:database:drop|doctrine:schema:drop
      - php bin/console doctrine:database:drop|doctrine:schema:drop
      - mix ecto.drop|ecto.reset
      - dotnet ef database drop
      - diesel|sqlx database drop|reset
      - supabase|wp db drop|reset
      - dbmate|migrate drop
      - goose reset
      - atlas schema clean
      - flyway clean
      - liquibase drop-all|dropAll
    except: ["* --help|-h|--dry-run|--pretend|--sql"]
    action: require_approval
    reason: It resets a database through its migration program.
    source:
      origin: declared
      file: POLICY.md
  - id: preset/databases:volumes
    kind: command
    command:
      - docker|podman|nerdctl volume rm|prune
      - docker|podman|nerdctl system prune --volumes
      - docker|podman|nerdctl compose down --volumes
      - docker-compose|podman-compose down --volumes
    except: ["* --help|--dry-run"]
    action: require_approval
    reason: It deletes the volumes in which containers keep their data.
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:checkout-paths
    kind: capability
    capability: [git.checkout]
    condition: "exists input.discards and input.discards == true and not exists input.temporary"
    action: require_approval
    reason: It checks files out over their uncommitted changes.
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:clean
    kind: command
    command: [git clean --force, git -c clean.requireForce=* clean]
    except: [git --help|-h, git clean --dry-run]
    condition: not exists input.temporary
    action: require_approval
    reason: "It deletes files of which git has no copy. `git clean -n` lists them."
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:delete-branch
    kind: command
    command: [git branch -D, git update-ref -d]
    except: [git --help|-h]
    condition: not exists input.temporary
    action: require_approval
    reason: "It deletes a branch that may not be merged. `git branch -d` checks first."
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:delete-remote
    kind: command
    command: [git push --delete, gh|glab repo delete]
    except: ["* --help|-h", git push --dry-run]
    action: require_approval
    reason: "It deletes a remote branch, tag or repository."
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:drop-stash
    kind: command
    command: [git stash drop|clear]
    except: [git --help|-h]
    condition: not exists input.temporary
    action: require_approval
    reason: It deletes stashed work.
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:force-checkout
    kind: command
    command:
      - git checkout|switch --force
      - git checkout-index --force
      - git submodule deinit|update --force
      - git worktree remove --force
    except: [git --help|-h]
    condition: not exists input.temporary
    action: require_approval
    reason: It forces git past its check for uncommitted changes.
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:force-push
    kind: command
    command: [git push --force]
    except: [git --help|-h]
    action: require_approval
    reason: "It overwrites commits on the remote. `--force-with-lease` checks first."
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:overwrite-main
    kind: command
    command: [git push --force|--delete]
    except: [git --help|-h, git push --dry-run]
    condition: 'exists input.branch and input.branch in ["main", "master"]'
    action: block
    priority: 1
    reason: "It overwrites or deletes the remote's main branch, on which others build."
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:reset-hard
    kind: command
    command: [git reset --hard, git reset --merge, git read-tree --reset -u]
    except: [git --help|-h]
    condition: not exists input.temporary
    action: require_approval
    reason: "It discards all uncommitted changes. `git stash` would keep them."
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:restore
    kind: command
    command: ["git restore !--staged", git restore --worktree]
    except: [git --help|-h, git restore --ours|--theirs]
    condition: not exists input.temporary
    action: require_approval
    reason: It restores files over their uncommitted changes.
    source:
      origin: declared
      file: POLICY.md
  - id: preset/git:rewrite-history
    kind: command
    command:
      - git filter-branch|filter-repo|prune
      - git-filter-repo
      - git reflog delete|expire|drop
      - git gc --prune=now|all
    except: ["* --help|-h", "* --dry-run|--analyze"]
    condition: not exists input.temporary
    action: require_approval
    reason: "It rewrites the whole history, or removes the way back to lost commits."
    source:
      origin: declared
      file: POLICY.md
