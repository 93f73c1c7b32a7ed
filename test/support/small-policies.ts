// Rules over a small alphabet, and every request up to a small size, so that brute force can be the judge.
import fc from "fast-check";

/** Every list of these items, from `least` to `most` long. */
function sequences(items, most, least = 0) {
  const exactly = (length) =>
    length === 0 ? [[]] : exactly(length - 1).flatMap((start) => items.map((item) => [...start, item]));
  return Array.from({ length: most - least + 1 }, (_, extra) => exactly(least + extra)).flat();
}

const subsets = (items) => items.reduce((known, item) => known.flatMap((each) => [each, [...each, item]]), [[]]);
const some = (pattern, maxLength = 2) => fc.array(pattern, { minLength: 1, maxLength });
const perhaps = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, arbitrary);

const segment = fc.constantFrom("a", "b", "ab", "*", "**", "a*", "*b", "?", "{a,b}", "*a*", "a**");
const glob = fc
  .tuple(fc.constantFrom("", "", "/"), some(segment, 3), fc.constantFrom("", "", "/"))
  .map(([start, segments, end]) => start + segments.join("/") + end);
const PATHS = sequences(["a", "b", "ab", "ba", "c"], 3, 1).map((names) => names.join("/"));

// `git push` is in the program table, in which `-f` is `--force` and `-o` takes a value. `tool` is not.
const command = fc
  .tuple(
    fc.constantFrom("git push", "git push", "git", "git push|fetch", "tool", "tool", "*", "t*"),
    fc.array(fc.constantFrom("a", "b", "a|b", "*", "a*"), { maxLength: 1 }),
    fc.uniqueArray(
      fc.constantFrom("-f", "--force", "!-f", "-n", "!-n", "-f|-n", "--repo=a", "--repo=a*", "!--repo=b"),
      { maxLength: 2 },
    ),
    fc.constantFrom([], [], [], ["$"]),
  )
  .map((words) => words.flat().join(" "));
const COMMANDS = [["git", "push"], ["git", "fetch"], ["git"], ["tool"], ["tar2"], ["ls2"]].flatMap((start) =>
  [[], ["a"], ["b"], ["ab"], ["c", "a"], ["a", "c"]].flatMap((operands) =>
    [[], ["-f"], ["--force"]].flatMap((force) =>
      subsets(["-n", "--repo=a"])
        .concat([["--repo=b"], ["--repo=ab", "--repo=b"], ["--other"]])
        .map((flags) => [...start, ...operands, ...force, ...flags]),
    ),
  ),
);

const comparison = fc.constantFrom(
  "input.n > 1",
  "input.n <= 2",
  "input.n == 2",
  "input.n != 1",
  "input.n in [1, 3]",
  "input.n >= 3",
  "exists input.n",

  'input.s == "a"',
  'input.s != "ab"',
  'input.s starts_with "a"',
  'input.s ends_with "b"',
  'input.s contains "a"',
  'input.s glob "?b"',
  'input.s matches "^a+$|b"',
  'input.s < "ab"',
  'input.s >= "b"',
  'input.s in ["b", 1]',
  "exists input.s",
);
const { condition } = fc.letrec((tie) => ({
  condition: fc.oneof(
    { maxDepth: 2, withCrossShrink: true },
    comparison,
    tie("condition").map((inner) => `not (${String(inner)})`),
    fc.tuple(tie("condition"), fc.constantFrom("and", "or"), tie("condition")).map((parts) => `(${parts.join(" ")})`),
  ),
}));
const capability = fc.constantFrom("p.a", "p.b", "p.*", "*.a", "*", "p.a*", "q.a");
const CALLS = ["p.a", "p.b", "p.ab", "q.a", "q.b"].flatMap((name) =>
  [undefined, 0, 1, 1.5, 2, 2.5, 3, 4, "1"].flatMap((n) =>
    [undefined, "", "a", "aa", "ab", "b", "ba", "cb", "c", 1, ["a"], []].map((s) => ({
      capability: name,
      input: { n, s },
    })),
  ),
);

const access = fc.constantFrom(["write"], ["create", "modify"], ["read"], ["read", "write"]);
const pathCondition = fc.constantFrom(
  'input.path starts_with "a"',
  'input.path ends_with "b"',
  "input.outside_project == false",
);
const action = fc.constantFrom("allow", "warn", "require_approval", "block");
const checks = fc.constantFrom(["t"], ["t"], ["u"], ["t", "u"]);

/** For each kind of rule: what such a rule may match, and the requests to try on it. */
export const KINDS = {
  paths: {
    rule: fc.record({
      paths: some(glob),
      except: perhaps(some(glob, 1)),
      access,
      condition: perhaps(perhaps(pathCondition)),
      action,
    }),
    requests: [...PATHS, "a/a/a/b", "/a"].flatMap((path) => [{ path }, { path, access: "modify" }, { read: path }]),
  },
  commands: {
    rule: fc.record({ command: some(command), except: perhaps(some(command, 1)), action }),
    requests: COMMANDS.map((argv) => ({ argv })),
  },
  capabilities: {
    rule: fc.record({
      capability: some(capability),
      except: perhaps(some(capability, 1)),
      condition: fc.option(condition, { nil: undefined }),
      action,
    }),
    requests: CALLS,
  },
  content: {
    rule: fc.record({
      in: fc.constantFrom("*.ts", "*.py", "*.md", "a/**", "**"),
      except: perhaps(fc.constantFrom("a/**", "*.ts")),
      forbid: some(fc.constantFrom("p", "q", "p.q", "pq")),
      where: fc.constantFrom("anywhere", "code", "comments"),
      action,
    }),
    requests: ["b.ts", "b.py", "b.md", "a/b.ts", "a/b.md"].flatMap((path) =>
      ["p", "q", "p.q", "pq", "p pq"].flatMap((text) =>
        [text, `"${text}"`, `// ${text}`, `# ${text}`].map((added) => ({ path, added })),
      ),
    ),
  },
  messages: {
    rule: fc
      .tuple(
        fc.record({ text_of: fc.constantFrom("commit", "branch", ["commit", "branch"]), action }),
        fc.constantFrom(
          { forbid: "p" },
          { forbid: ["P", "q"] },
          { forbid_regex: "^q" },
          { require_regex: "^p" },
          { conventional: true, text_of: "commit" },
          { conventional: "p", text_of: "commit" },
        ),
      )
      .map(([common, own]) => ({ ...common, ...own })),
    requests: ["p", "q", "P q", "r", "p: q", "q: r", "p: r", "pq: r", "fixup! r"].flatMap((message) =>
      ["commit", "branch"].map((text_of) => ({ message, text_of })),
    ),
  },
};

export const DIFFS = {
  rule: fc.oneof(
    fc.record({ when_changed: some(glob), checks, action: fc.constantFrom("warn", "block") }),
    fc.record({ when_all_changed: some(glob), skip_checks: checks }),
  ),
  requests: sequences(["a", "b", "c", "a/b", "b/a", "ab/c", "c/ab", "a/b/a"], 2, 1).flatMap((changed) =>
    [[], ["t"], ["u"]].map((ran) => ({ changed, ran })),
  ),
};

/** A few rules, some of them with a higher priority. */
export const rulesOf = ({ rule }, most = 3) =>
  fc.array(
    fc.tuple(rule, fc.constantFrom(0, 0, 0, 1)).map(([fields, priority]) => ({ ...fields, priority })),
    { minLength: 1, maxLength: most },
  );

export const RUNS = Number(process.env.RUNS ?? 15);
