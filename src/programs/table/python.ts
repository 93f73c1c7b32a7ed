import { once } from "../../base/collections.ts";
import { runPackage } from "../behaviours/packages.ts";
import { python } from "../behaviours/interpreters.ts";
import type { Table } from "../program.ts";

const INDEXES = "-i|--index-url= --extra-index-url= -f|--find-links= --trusted-host=";
const PIP_COMMANDS = once((): Table => ({
  install: `${INDEXES} -r|--requirement|--requirements=read -c|--constraint=read -e|--editable=package -U|--upgrade
    -t|--target= --prefix= --root= --platform= --python-version= --only-binary= --no-binary= --upgrade-strategy=
    -C|--config-settings= --progress-bar= --report= <package>...`,
  uninstall: "-r|--requirement=read -y|--yes",
  list: "-o|--outdated --format=",
  freeze: "",
  show: "",
}));
const UV_PROJECT = "--group= --only-group= --no-group= --extra= --package= --index= --default-index=";
const UV_TOOL_RUN = { usage: "--from= -w|--with= -p|--python= --index= <rest>", does: runPackage };
const RUNS = { run: "<command>" };

export const PYTHON = once((): Table => ({
  "python|py|pypy": { usage: "-m=rest -c=rest -W= -X= -V|--version -h|--help <rest>", does: python },
  pip: {
    usage: "--python= --proxy= --cache-dir= --timeout= --retries= --cert= --log=write -q|--quiet -v|--verbose",
    commands: PIP_COMMANDS(),
  },
  pipx: {
    usage: "--python= --spec= --pip-args=",
    commands: { install: "<package>...", inject: "<_> <package>...", run: UV_TOOL_RUN },
  },
  uv: {
    usage: "--directory=cd --project= -p|--python= --cache-dir= --config-file= --color= -q|--quiet -v|--verbose",
    commands: {
      run: `${UV_PROJECT} ${INDEXES} -w|--with= --with-editable= --with-requirements=read --env-file= --no-extra=
        --index-strategy= --resolution= --prerelease= --exclude-newer= --link-mode= --python-platform=
        -P|--upgrade-package= --reinstall-package= --refresh-package= -C|--config-setting= -m|--module <command>`,
      add: `${UV_PROJECT} ${INDEXES} --optional= -r|--requirements=read --script= --branch= --tag= --rev= <package>...`,
      publish: "--dry-run",
      remove: UV_PROJECT,
      sync: UV_PROJECT,
      lock: "-U|--upgrade -P|--upgrade-package=",
      pip: { commands: PIP_COMMANDS() },
      tool: { commands: { run: UV_TOOL_RUN, install: "--from= -w|--with= <package>..." } },
    },
  },
  uvx: UV_TOOL_RUN,
  poetry: {
    usage: "-C|--directory=cd -P|--project= -n|--no-interaction -q|--quiet -v|--verbose",
    commands: {
      ...RUNS,
      add: "-G|--group= -D|--dev -E|--extras= --source= --python= <package>...",
      install: "--with= --without= --only= -E|--extras=",
      remove: "-G|--group=",
      publish: "--dry-run -r|--repository=",
    },
  },
  pipenv: { usage: "-d|--dev --python=", commands: { ...RUNS, install: "-r|--requirements=read <package>..." } },
  "pdm|rye|pixi": { usage: "-d|--dev -G|--group= -e|--environment=", commands: { ...RUNS, add: "<package>..." } },
  hatch: { usage: "-e|--env=", commands: RUNS },
  "conda|mamba|micromamba": {
    usage: "-n|--name= -p|--prefix= -c|--channel= -f|--file=read -y|--yes",
    commands: { run: "--cwd=cd <command>", install: "<package>...", create: "<package>..." },
  },
  "pytest|py.test": `-k= -m= -x|--exitfirst -q|--quiet -v|--verbose -s -l|--showlocals -p= -c= -o|--override-ini= -r=
    -W= -n|--numprocesses= --lf|--last-failed --ff|--failed-first --co|--collect-only --maxfail= --tb= --ignore=
    --deselect= --rootdir= --durations= --timeout= --cov-report= --junitxml|--junit-xml=write --pdb +open`,
  coverage: { commands: { run: "-m=command --source= --rcfile= --include= --omit= <rest>" } },
  ruff: {
    usage: `--config= --select= --ignore= --extend-select= --exclude= --output-format= --line-length=
      --target-version= --check --diff`,
    commands: { check: "<read>... +writes-if:--fix", format: "<write>... +reads-if:--check,--diff" },
  },
  "black|isort": `-l|--line-length= -t|--target-version= --config= --exclude= --profile= <write>...
    +reads-if:--check,--check-only,--diff`,
  mypy: "-p|--package= -m|--module= --config-file= --python-version= --exclude= <read>...",
  "tox|nox": "-e= -s= -c= +open",
  "pre-commit": "-a|--all-files -c|--config= --hook-stage= --from-ref= --to-ref=",
  twine: "-u|--username= -p|--password=password -r|--repository= +open",
}));
