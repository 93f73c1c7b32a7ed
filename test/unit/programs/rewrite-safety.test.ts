import { describe, expect, it } from "vitest";
import { readInvocation } from "../../../src/programs/read-invocation.ts";
import { keepsMeaning } from "../../../src/programs/rewrite-safety.ts";

const keeps = (before, after) => keepsMeaning(readInvocation(before.split(" ")), readInvocation(after.split(" ")));

describe("keepsMeaning", () => {
  it.each([
    ["npm install -D zod", "pnpm install -D zod"],
    ["npm i zod", "yarn add zod"],
    ["npm install", "bun install"],
    ["npm run build", "pnpm run build"],
    ["npm test", "pnpm test"],
    ["npm -v", "pnpm -v"],
    ["npx tsc --noEmit", "pnpm exec tsc --noEmit"],
    ["pytest -x --odd", "uv run pytest -x --odd"],
    ["pip install -r a.txt", "uv pip install -r a.txt"],
    ["python a.py --odd", "python3 a.py --odd"],
    ["docker-compose up -d", "docker compose up -d"],
    ["terraform plan -out a", "tofu plan -out a"],
    ["git push --force origin", "git push --force-with-lease origin"],
    ["jest", "vitest"],
  ])("holds from %s to %s", (before, after) => {
    expect(keeps(before, after)).toBe(true);
  });

  it.each([
    ["npm install -w web zod", "pnpm install -w web zod"],
    ["npm install --legacy-peer-deps", "pnpm install --legacy-peer-deps"],
    ["npm install zod", "yarn install zod"],
    ["npm test -- --watch", "pnpm test -- --watch"],
    ["npm test", "bun test"],
    ["npm ci", "pnpm ci"],
    ["pip install -r a.txt", "poetry add -r a.txt"],
    ["grep -r a .", "rg -r a ."],
    ["jest -u", "vitest -u"],
    ["mytool a", "other a"],
    ["mytool -a", "other -a"],
  ])("does not hold from %s to %s", (before, after) => {
    expect(keeps(before, after)).toBe(false);
  });
});
