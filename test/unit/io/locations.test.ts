import { expect, test } from "vitest";
import { findProject } from "../../../src/io/locations.ts";
import { project } from "../../support/project.ts";

test("a repository inside a project is its own project once it has a policy", () => {
  const repo = project({ ".agentkit/policy.yaml": "", "web/POLICY.md": "---\n---\n", "lib/POLICY.md": "# Privacy\n" });
  repo.git("init", "-q", "lib");
  expect([findProject(repo.at("web")), findProject(repo.at("lib"))]).toEqual([repo.dir, repo.dir]);
  repo.write("lib/POLICY.md", "---\nrules: []\n---\n");
  expect(findProject(repo.at("lib"))).toBe(repo.at("lib"));
});
