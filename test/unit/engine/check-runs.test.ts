import { expect, test } from "vitest";
import { decider, policyOf } from "../../support/policy.ts";

function counts(check, ran) {
  const decide = decider(policyOf([{ id: "tested", when_changed: ["**"], checks: [check], action: "block" }]));
  return decide({ changed: ["a.ts"], ran: [ran] }).outcome === "allow";
}

test.each([
  ["vitest", "vitest run --reporter=dot ."],
  ["vitest", "npx vitest run --reporter verbose --coverage"],
  ["vitest", "vitest --run /project"],
  ["pnpm test", "CI=1 pnpm -r test -- --silent"],
  ["pytest", "pytest -x -q -n 4 --tb short"],
  ["pytest", "python -m pytest -v"],
  ["pytest tests/unit", "pytest -q tests/unit"],
  ["pytest -m fast", "pytest -q -m fast"],
  ["pytest *", "pytest tests/a.py -k one"],
  ["pytest *", "pytest"],
  ["pytest *", "pytest -k one"],
  ["npm test *", "npm run test"],
  ["npm test", "npm run test"],
  ["npm test", "npm --prefix web run test"],
  ["pnpm test", "pnpm --dir=web test"],
  ["npm run test", "npm test"],
  ["pnpm lint", "pnpm run lint"],
  ["yarn run lint", "yarn lint"],
  ["go test", "go test -race -timeout 5m -count=1 ./..."],
  ["go test ./...", "go test -v ./..."],
  ["cargo test", "cargo test --workspace --all-features"],
  ["make test", "make -j8 lint test"],
  ["make test", "make test V=1 TEST_TIMEOUT=60"],
  ["tsc", "tsc --noEmit -p tsconfig.json"],
  ["ruff check", "ruff check ."],
])("`%s` is met by `%s`", (check, ran) => {
  expect(counts(check, ran)).toBe(true);
});

test.each([
  ["vitest", "vitest --version"],
  ["vitest", "vitest run -t nothing --passWithNoTests"],
  ["vitest", "vitest run --coverage lib/a.test.ts"],
  ["vitest", "vitest list"],
  ["pnpm test", "pnpm test -- -t nothing"],
  ["pnpm test", "pnpm --filter web test"],
  ["npm test", "npm test -w web"],
  ["pytest", "pytest -k nothing"],
  ["npm test", "npm run test -- a.test.ts"],
  ["npm run ci", "npm ci"],
  ["pnpm run install", "pnpm install"],
  ["pytest", "pytest --collect-only"],
  ["pytest *", "pytest tests --help"],
  ["go test ./...", "go test ./... -run TestOne"],
  ["go test", "go test ./pkg/a"],
  ["cargo test", "cargo test -p core"],
  ["cargo test", "cargo test parser"],
  ["make test", "make -n test"],
  ["make test", "make -i test"],
  ["make test", "make test TESTS=api"],
  ["mvn test", "mvn test -Dtest=One"],
  ["mvn verify", "mvn verify -DskipTests"],
  ["vitest", "cd /elsewhere && vitest"],
])("`%s` is not met by `%s`", (check, ran) => {
  expect(counts(check, ran)).toBe(false);
});
