import { expect, test } from "vitest";
import { hasKnownWrites } from "../../../src/programs/known-writes.ts";
import { readInvocation } from "../../../src/programs/read-invocation.ts";

const isKnown = (command) => hasKnownWrites(readInvocation(command.split(" ")));

test.each([
  "git log -3",
  "gh pr view 7",
  "gh api user",
  "curl -o a localhost",
  "node --version",
  "docker ps",
  "npm ls",
])("`%s` writes only the files that its effects name", (command) => expect(isKnown(command)).toBe(true));

test.each(["git pull", "gh pr checkout 7", "node build.js --version", "docker compose up", "npm install", "make"])(
  "`%s` may write any file",
  (command) => expect(isKnown(command)).toBe(false),
);
