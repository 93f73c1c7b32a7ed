// Program names and their relations. Names that are often identifiers (`patch`, `expect`, `test`) are left out.
import { byWord, words } from "./notation.ts";

/** Programs whose names are not English words, and so are recognised without backticks. */
const DISTINCT = words(`
  npm npx pnpm pnpx yarn bun bunx deno node nvm fnm corepack tsc tsx ts-node eslint prettier biome oxlint jest vitest
  mocha playwright cypress webpack vite nx lerna turbo wrangler vercel netlify firebase supabase prisma drizzle-kit
  python python2 python3 pip pip3 pipx pipenv uv uvx conda mamba pdm pixi pytest tox nox ruff mypy pyright pylint flake8
  isort alembic virtualenv pre-commit prek cargo rustc rustfmt rustup clippy gofmt gofumpt goimports golangci-lint
  mvn mvnw gradle gradlew javac sbt dotnet msbuild rspec rubocop rake php phpunit phpstan xcodebuild swiftlint
  swiftformat cmake ctest bazel bazelisk meson gcc clang clang-format clang-tidy zig cabal opam nix nix-shell devbox
  mise asdf git gh glab jj hg svn docker docker-compose podman kubectl kustomize terraform tofu terragrunt pulumi
  ansible ansible-playbook aws gcloud az cdk heroku flyctl psql mysql sqlite3 redis-cli sudo rm rmdir mv cp ln chmod
  chown mkdir sed awk grep egrep rg ripgrep fd ast-grep jq yq curl wget ssh scp rsync pkill killall apt apt-get yum dnf
  systemctl perl shellcheck actionlint zizmor hadolint markdownlint codespell buf protoc sqlc xargs vim nano ls cd
  tsgo oxfmt dprint stylelint knip rollup esbuild pyrefly basedpyright phpcs php-cs-fixer ktlint detekt xcrun xcodegen
  tuist fastlane melos fvm rebar3 lein Rscript julia staticcheck gotestsum govulncheck lefthook yamllint shfmt stylua
  helmfile minikube gsutil tmux`);

/** Programs whose names are English words. They are recognised only in backticks or with a subcommand. */
const WORDLIKE = words(`
  make go just task find cat head tail touch kill tar bash sh zsh pwsh black poetry hatch rye bundle rails ruby gem composer
  mix swift dart flutter pod java ant ninja dune stack helm brew next expo ng mage earthly lake tree echo`);

/** Words that can follow a program in a command that is written without backticks. */
export const SUBCOMMANDS = words(`
  add amend apply build check checkout cherry-pick ci clean clippy commit compose config create delete deploy destroy
  dev diff dlx down exec fetch fix fmt format generate get init install lint merge migrate mod mv nextest pip plan pr
  precommit prune publish pull push rebase remove reset restore revert rm run serve start stash switch sync tag test
  tidy typecheck type-check uninstall up update upgrade verify vet watch analyze status log`);

export const isDistinctProgram = (name: string): boolean => DISTINCT.has(name);
export const isProgram = (name: string): boolean => DISTINCT.has(name) || WORDLIKE.has(name);

/** Program names that are often functions or keywords: "avoid `find`" may not be about the shell. */
export const IDENTIFIERS = words("find next head tail task stack tree echo go make just touch kill prisma black");

/** Flags that people name without their program. */
export const FLAG_OWNERS: ReadonlyMap<string, readonly string[]> = new Map([
  ["--no-verify", ["git"]],
  ["--no-gpg-sign", ["git"]],
  ["--amend", ["git commit"]],
  ["--hard", ["git reset"]],
  ["--force-with-lease", ["git push"]],
  ["--force", ["*"]],
  ["--release", ["cargo"]],
  ["--legacy-peer-deps", ["npm"]],
  ["--break-system-packages", ["pip|pip3"]],
]);

/** Programs that prose also writes as proper names. */
export const CAPITALISED = words(
  "npm yarn pnpm bun pip poetry conda prettier eslint biome jest vitest mocha mypy ruff pytest",
);

/** Other names of the same program. A ban on `pip` also covers `pip3`. */
export const SPELLINGS: ReadonlyMap<string, string> = new Map([
  ["pip", "pip3"],
  ["python", "python3"],
]);

/** The read-only forms of a command, which a ban on the command does not cover. */
export const LISTING_FORMS: ReadonlyMap<string, readonly string[]> = new Map([
  ["git stash", ["git stash list|show"]],
  ["git tag", ["git tag $", "git tag --list"]],
  ["git branch", ["git branch $", "git branch --list"]],
  ["git worktree", ["git worktree list"]],
  ["git remote", ["git remote $", "git remote show|get-url"]],
  ["git config", ["git config --get", "git config --list", "git config get|list"]],
  ["git submodule", ["git submodule status"]],
  ["git clean", ["git clean --dry-run"]],
  ["gh pr", ["gh pr list|view|status|diff|checks"]],
  ["gh issue", ["gh issue list|view|status"]],
  ["gh release", ["gh release list|view"]],
  ["npm version", ["npm version $"]],
]);

export const PACKAGE_MANAGERS = words("npm yarn pnpm bun");

/** The tools that each tool replaces: "always use `pnpm`" bans `npm` and `yarn`. */
export const COMPETITORS: ReadonlyMap<string, readonly string[]> = new Map([
  ["npm", ["yarn", "pnpm"]],
  ["pnpm", ["npm", "yarn"]],
  ["yarn", ["npm", "pnpm"]],
  ["bun", ["npm", "yarn", "pnpm"]],
  ["uv", ["pip"]],
  ["poetry", ["pip"]],
  ["./gradlew", ["gradle"]],
  ["./mvnw", ["mvn"]],
]);

/** Commands that run the rest of their line as a command. */
export const RUNNERS: readonly string[] = `uv run, poetry run, pipenv run, pdm run, hatch run, pixi run, bundle exec,
  pnpm exec, npx, bunx, fvm, devbox run, mise exec --, nix develop -c, nix develop --command`.split(/,\s+/);

/** The programs that a runner usually wraps, even if the file shows no example. */
export const WRAPPED_BY: ReadonlyMap<string, readonly string[]> = new Map([
  ["uv run", ["python", "pytest"]],
  ["poetry run", ["python", "pytest"]],
  ["pipenv run", ["python", "pytest"]],
  ["pdm run", ["python", "pytest"]],
  ["bundle exec", ["rspec", "rubocop", "rake"]],
  ["fvm", ["flutter", "dart"]],
]);

/** The main purpose of programs, as word stems. "Never use pip to install packages" bans pip outright. */
export const PURPOSES: readonly { readonly programs: ReadonlySet<string>; readonly stems: readonly string[] }[] = [
  {
    programs: words("npm npx yarn pnpm bun pip pip3 pipx pipenv poetry conda uv"),
    stems: ["install", "depend", "deps", "package", "script", "manag"],
  },
  { programs: words("pytest jest vitest mocha rspec phpunit ctest"), stems: ["test"] },
  { programs: words("grep egrep find rg"), stems: ["search"] },
  { programs: words("black prettier gofmt rustfmt isort clang-format"), stems: ["format"] },
  { programs: words("eslint flake8 pylint golangci-lint"), stems: ["lint"] },
  { programs: words("tsc mypy pyright"), stems: ["type"] },
  { programs: words("python python3 node ruby perl"), stems: ["scripting", "run", "execut"] },
  { programs: words("git"), stems: ["git", "stag", "commit", "bypass", "skip"] },
];

/** Subcommands that people name without their program. */
export const SUBCOMMAND_OWNERS = byWord({ "stash checkout rebase reset cherry-pick": "git", clippy: "cargo" });

/** Words that mark a command as a check. */
export const CHECK_WORDS = words(`
  test tests check checks lint lints fmt format verify validate vet clippy typecheck types tsc tidy ci precommit prek pre
  preflight quality style analyze analyse pytest ruff mypy pyright eslint prettier biome rubocop gofmt rustfmt`);

/** Made-up names, which mark a command as a sample. */
export const SAMPLE_NAMES = words("foo bar baz some my your example xyz something");

/** Programs that appear among the steps before a commit, but are not checks. */
export const UTILITIES = words("git gh jj cd export source echo cat ls rm cp mv mkdir open set pushd popd curl wget");

/** Git hook managers. Their `install` is one-time setup, not a check. */
export const HOOK_MANAGERS = words("pre-commit prek lefthook husky hk");

/** Words that mark a command as long-running, so that it cannot be a check. */
export const LONG_RUNNING = words("dev serve server start watch --watch");
