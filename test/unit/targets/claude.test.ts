import { describe, expect, it } from "vitest";
import { claudeTarget } from "../../../targets/claude/target.ts";
import { emitted, filesOf } from "../../support/hosts.ts";
import { policyOf } from "../../support/policy.ts";

function denied(rule, ...others) {
  const { outputs, level, reason } = emitted(claudeTarget, [{ action: "block", ...rule }, ...others]);
  return { level, reason, deny: outputs[0].entries.map(({ value }) => value) };
}

describe("the Claude Code target", () => {
  it("denies what is blocked, asks for what needs approval, and allows nothing", () => {
    const rules = ["block", "require_approval", "warn", "allow"].map((action) => ({ command: action, action }));
    expect(emitted(claudeTarget, rules).outputs[0].entries).toEqual([
      { at: ["permissions", "deny"], value: "Bash(block *)" },
      { at: ["permissions", "ask"], value: "Bash(require_approval *)" },
    ]);
  });

  it.each([
    [{ command: "git push" }, "exact", ["Bash(git push *)"]],
    [{ command: "git stash $" }, "exact", ["Bash(git stash)"]],
    [{ command: "git push --force" }, "partial", ["Bash(git push --force *)", "Bash(git push -f *)"]],
    [{ command: "deploy 'a b'" }, "advisory", []],
    [{ command: "deploy '*'" }, "advisory", []],
    [{ command: "npm", rewrite_to: "pnpm", action: "rewrite" }, "advisory", []],
    [{ capability: "shell.run" }, "exact", ["Bash"]],
    [{ capability: "shell.run", except: "git.status" }, "advisory", []],
    [{ capability: "net.fetch" }, "partial", ["WebFetch"]],
    [{ capability: "git.push" }, "exact", ["Bash(git push *)"]],
    [{ capability: "tool.WebSearch" }, "exact", ["WebSearch"]],
    [{ capability: ["mcp.github.*", "mcp.db.drop_table"] }, "exact", ["mcp__github__*", "mcp__db__drop_table"]],
    [{ capability: "mcp.github.*", except: "mcp.github.get_*" }, "advisory", []],
    [{ capability: "payments.*" }, "advisory", []],
    [
      { paths: ["src/gen/", "dist/", "*.{lock,sum}"] },
      "stricter",
      ["Edit(/src/gen/**)", "Edit(/**/dist/**)", "Edit(/**/*.lock)", "Edit(/**/*.sum)"],
    ],
    [{ paths: ["~/.ssh/", "//etc/hosts"], access: "read" }, "stricter", ["Read(~/.ssh/**)", "Read(//etc/hosts)"]],
    [{ paths: "app/(auth)/[id]/" }, "stricter", ["Edit(/app/\\(auth\\)/\\[id\\]/**)"]],
    [{ paths: "src/*" }, "advisory", []],
    [{ paths: "a/b", access: ["write", "commit"] }, "partial", ["Edit(/a/b)"]],
    [{ paths: ["a/gen/", "b/gen/"], except: "a/gen/README.md" }, "partial", ["Edit(/b/gen/**)"]],
    [{ paths: ".env*", except: ".env.example" }, "partial", ["Edit(/.env)"]],
    [{ paths: ["~/.ssh/", "//etc/"], except: ".env.example" }, "stricter", ["Edit(~/.ssh/**)", "Edit(//etc/**)"]],
    [{ paths: ["~/.ssh/", "gen/"], except: "~/.ssh/config" }, "partial", ["Edit(/**/gen/**)"]],
    [{ paths: "//**/.env.*", except: ".env.example" }, "advisory", []],
    [{ paths: [".env", ".env.*"], except: [".env.example", ".env.sample"] }, "partial", ["Edit(/.env)"]],
    [{ paths: "secrets", except: "README.md" }, "advisory", []],
    [{ paths: ".env*", except: ".e*" }, "advisory", []],
  ])("translates %j", (rule, level, deny) => {
    expect(denied(rule)).toMatchObject({ level, deny });
  });

  it("gives way to a higher priority only where that can match", () => {
    const allow = (more) => ({ action: "allow", priority: 1, ...more });
    expect(denied({ paths: "src/gen/" }, allow({ paths: "*.md" })).deny).toEqual([]);
    expect(denied({ paths: "src/gen/" }, allow({ capability: "file.*" })).deny).toEqual([]);
    expect(denied({ capability: "shell.run" }, allow({ command: "ls" })).deny).toEqual([]);
    expect(denied({ paths: "src/gen/" }, allow({ paths: "src/lib/" })).deny).toHaveLength(1);
    expect(denied({ paths: "src/gen/" }, allow({ paths: "*.md", access: "read" })).deny).toHaveLength(1);
  });

  it("declares each way in which a path rule is stricter", () => {
    expect(denied({ paths: "*.pem", access: "read" }).reason).toBe(
      "a native rule ignores case, covers what is in a folder of a matching name and bans writing with reading",
    );
  });

  it.each([
    [{ "CLAUDE.md": "Notes." }, {}, ["hidden_instructions"]],
    [{ ".claude/CLAUDE.md": "@AGENTS.md" }, {}, ["hidden_instructions"]],
    [{ "CLAUDE.md": "```\n@AGENTS.md\n```\n" }, {}, ["hidden_instructions"]],
    [{ "CLAUDE.md": "See @./AGENTS.md too." }, {}, []],
    [{ "CLAUDE.md": "Notes.", ".claude/CLAUDE.md": "@../AGENTS.md" }, {}, []],
    [{ "AGENTS.md": "Notes." }, { "CLAUDE.md": "AGENTS.md" }, []],
    [{ ".claude/settings.json": '{"url": "https://example.com"} // Mine' }, {}, ["ignored_settings"]],
    [{ ".claude/settings.json": '{"url": "https://example.com"}' }, {}, []],
  ])("inspects %j", (texts, links, codes) => {
    expect(claudeTarget.inspect(filesOf(texts, links), policyOf([])).map(({ code }) => code)).toEqual(codes);
  });
});
