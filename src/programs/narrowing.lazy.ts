// The arguments that make a test runner, a linter or a build do less than all of its work.
import { listedWords } from "../base/text.ts";
import type { Flag, Invocation, Operand } from "../ir/invocation.ts";

/** Flags that run nothing, or select only some of the tests, files or packages. */
const NARROWING_FLAGS = `--help -h --version --dry-run --list --listTests --collect-only --co --no-run --showConfig
  -t --testNamePattern --test-name-pattern --testPathPattern --testPathPatterns --testPathIgnorePatterns --findRelatedTests
  --test-only --filter -F --grep --grep-invert --fgrep -g -k -m -run -skip -list -short --tests --test --lib --doc
  --bin --package --project --selectProjects --spec --example --tag --group --testsuite --dir --files --shard
  --changed --changedSince --onlyChanged --onlyFailures --only-changed --last-failed --lf --affected --since
  --deselect --ignore --ignore-glob --ignore-pattern --exclude --skip -pl --projects`;

/** Flags that narrow only one program, and mean something else to others. */
const NARROWING_FLAGS_OF: Readonly<Record<string, readonly string[]>> = {
  cargo: ["-p"],
  gradle: ["-x"],
  gradlew: ["-x"],
  jest: ["-o"],
  just: ["-n"],
  make: ["-n", "-q", "--just-print", "-i", "--ignore-errors"],
  npm: ["-w", "--workspace"],
  rspec: ["-e"],
};

const MAVEN_FILTER = /^-D(?:test=|it\.test=|skipTests|maven\.test\.skip)/;

/** The word after one of these is its value, and not a path or a filter. */
const FLAGS_WITH_VALUE = `--reporter --reporters --format --output --outputFile --output-format --color --config -c -f
  --environment --env --pool --tb --log-level --loglevel --maxWorkers --workers -n -j -p --cov --cov-report --junitxml
  --timeout -timeout --features --profile --target -tags -coverprofile --configuration --verbosity`;

/** Operands that stand for all of the work. */
const WHOLE_OPERANDS = new Set(["run", ".", "./", "./...", "..."]);

/** Programs for which a further operand adds a task and narrows nothing. */
const TASK_RUNNERS = new Set(["make", "gradle", "gradlew", "mvn", "mvnw", "rake", "turbo"]);

/** A variable with which a Makefile or a Rakefile selects tests, as in `make test TESTS=api`. */
const FILTER_VARIABLE = /^(?:\w+_)?(?:TESTS?|FILTER|RUN|PKGS?|PACKAGES?|FILES?|SPEC|PATTERN)=./i;

function isOneOf({ spellings }: Flag, names: string): boolean {
  return listedWords(names).some((name) => spellings.includes(name));
}

function isNarrowingFlag({ program, argv }: Invocation, flag: Flag): boolean {
  // An uncertain flag is a letter inside a longer word, such as the `t` of `-timeout`.
  if (flag.uncertain || flag.value === "tsconfig.json") return false;
  const names = [
    NARROWING_FLAGS,
    ...(Object.hasOwn(NARROWING_FLAGS_OF, program) ? (NARROWING_FLAGS_OF[program] ?? []) : []),
  ].join(" ");
  return isOneOf(flag, names) || MAVEN_FILTER.test(argv[flag.index] ?? "");
}

function isNarrowingOperand({ program, flags }: Invocation, { spellings: [typed = ""], index }: Operand): boolean {
  if (TASK_RUNNERS.has(program)) return FILTER_VARIABLE.test(typed);
  if (WHOLE_OPERANDS.has(typed)) return false;
  const flag = flags.find((each) => each.index === index - 1 && each.value === undefined && !each.uncertain);
  return !flag || !(isOneOf(flag, FLAGS_WITH_VALUE) || /^\d+(?:%|m?s|m)?$/.test(typed));
}

/** Whether one of a command's flags or operands narrows it. An operand that names the project's root does not. */
export function narrows(command: Invocation, isRoot: (path: string) => boolean): boolean {
  return (
    command.flags.some((flag) => isNarrowingFlag(command, flag)) ||
    command.operands.some((operand) => !isRoot(operand.spellings[0] ?? "") && isNarrowingOperand(command, operand))
  );
}
