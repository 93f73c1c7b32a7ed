// What we know of programs. A name that is as often an identifier (`patch`, `expect`, `test`) is left out on purpose.

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Programs whose names are no English words, and so need no backticks. */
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

/** Programs that pass for words, unless they are in backticks or have a subcommand. */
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

/** Programs that are as often functions or keywords, so that "avoid `find`" says nothing about the shell. */
export const IDENTIFIERS = words("find next head tail task stack tree echo go make just touch kill prisma black");

/** Flags that people name without their program. */
export const FLAG_OWNERS: ReadonlyMap<string, readonly string[]> = new Map([
  ["--no-verify", ["git"]],
  ["--no-gpg-sign", ["git"]],
  ["--amend", ["git commit"]],
  ["--hard", ["git reset"]],
  ["--force-with-lease", ["git push"]],
  ["--force", ["*"]],
  ["--legacy-peer-deps", ["npm"]],
  ["--break-system-packages", ["pip|pip3"]],
]);

/** Programs that prose also writes as proper names. */
export const CAPITALISED = words(
  "npm yarn pnpm bun pip poetry conda prettier eslint biome jest vitest mocha mypy ruff pytest",
);

/** A person who bans one of these programs also means its other spelling. */
export const SPELLINGS: ReadonlyMap<string, string> = new Map([
  ["pip", "pip3"],
  ["python", "python3"],
]);

/** The forms of a command that only list or show, which a person who bans the command does not mean. */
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

/** To insist on one of these is to rule out its rivals. */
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

/** They run the rest of their line as a command. */
export const RUNNERS: readonly string[] = [
  "uv run",
  "poetry run",
  "pipenv run",
  "pdm run",
  "hatch run",
  "pixi run",
  "bundle exec",
  "pnpm exec",
  "npx",
  "bunx",
  "fvm",
  "devbox run",
  "mise exec --",
  "nix develop -c",
  "nix develop --command",
];

/** What a runner is there for, whether or not a file shows it. */
export const WRAPPED_BY: ReadonlyMap<string, readonly string[]> = new Map([
  ["uv run", ["python", "pytest"]],
  ["poetry run", ["python", "pytest"]],
  ["pipenv run", ["python", "pytest"]],
  ["pdm run", ["python", "pytest"]],
  ["bundle exec", ["rspec", "rubocop", "rake"]],
  ["fvm", ["flutter", "dart"]],
]);

/** What programs are for, as stems. "Never use pip to install packages" leaves pip no other use, and so is a ban. */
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

/** One of these in a command shows that it checks something. */
export const CHECK_WORDS = words(`
  test tests check checks lint lints fmt format verify validate vet clippy typecheck types tsc tidy ci precommit prek pre
  preflight quality style analyze analyse pytest ruff mypy pyright eslint prettier biome rubocop gofmt rustfmt`);

/** Words that authors put where the reader's own names go. */
export const SAMPLE_NAMES = words("foo bar baz some my your example xyz something");

/** They stand among the steps before a commit, and check nothing. */
export const UTILITIES = words("git gh jj cd export source echo cat ls rm cp mv mkdir open set pushd popd curl wget");

/** Their `install` is done once for a clone. */
export const HOOK_MANAGERS = words("pre-commit prek lefthook husky hk");

/** A command with one of these words does not end by itself. */
export const LONG_RUNNING = words("dev serve server start watch --watch");
