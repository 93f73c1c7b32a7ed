import { type Dialect, type Prefix, prefixesOf } from "../../src/backend/native/prefixes.ts";
import { REFUSES_REWRITE, translate, type Translated, untranslated } from "../../src/backend/native/translate.ts";
import type { Policy } from "../../src/ir/policy.ts";

const SHELLS = new Set(["bash", "zsh", "sh", "pwsh", "powershell", "cmd"]);

const EXECPOLICY: Dialect = {
  hasEndAnchor: false,
  misreads(words) {
    if (words.some((word) => word.trim() === "")) return "a native rule cannot have an empty word";
    // A script that Codex cannot split is held against the rules as `bash -lc SCRIPT`.
    const [program = "", ...rest] = words;
    const startsEveryScript = SHELLS.has(program) && rest.every((word) => /^(?:-|\/c$)/.test(word));
    return startsEveryScript ? "Codex runs every command through a shell, and would stop them all" : undefined;
  },
};

export function translateForCodex(policy: Policy): Translated<Prefix> {
  return translate(policy, "codex", (rule, overrides) => {
    if (rule.kind === "protected_path") return untranslated("Codex's rules see commands, and no paths");
    return {
      ...prefixesOf(rule, overrides, EXECPOLICY),
      excess: rule.action === "rewrite" ? REFUSES_REWRITE : undefined,
    };
  });
}
