// A rule in words, for the targets that a model reads and for the terminal.
import { joined } from "../base/text.ts";
import { folderOf } from "../ir/layer.ts";
import type { Access, Check, Rule } from "../ir/rule.ts";

/** Sets a pattern apart from the words around it. */
type Quote = (text: string) => string;

const VERBS: Readonly<Record<Access, string>> = { read: "read", write: "edit", commit: "commit" };

function anyOf(patterns: readonly { readonly text: string }[], quote: Quote): string {
  return joined(
    patterns.map(({ text }) => quote(text)),
    "or",
  );
}

function isOnly(patterns: readonly { readonly text: string }[], text: string): boolean {
  return patterns.length === 1 && patterns[0]?.text === text;
}

function howToRun({ name, commands }: Check, quote: Quote): string {
  const isOwnCommand = commands.length === 0 || name.includes(" ") || isOnly(commands, name);
  return isOwnCommand ? quote(name) : anyOf(commands, quote);
}

function step(rule: Rule, quote: Quote): string {
  switch (rule.kind) {
    case "command":
      return `run ${isOnly(rule.commands, "*") ? "any command" : anyOf(rule.commands, quote)}`;
    case "protected_path":
      return `${joined(
        rule.access.map((access) => VERBS[access]),
        "or",
      )} ${anyOf(rule.paths, quote)}`;
    case "capability":
      return `use ${anyOf(rule.capabilities, quote)}`;
    case "required_check": {
      const change = isOnly(rule.whenChanged, "**") ? "any change" : `changing ${anyOf(rule.whenChanged, quote)}`;
      return `run ${joined(rule.checks.map((check) => howToRun(check, quote)))} after ${change}`;
    }
    case "diff_class":
      return `skip ${joined(rule.skipChecks.map(quote))} when all changes are to ${anyOf(rule.whenAllChanged, quote)}`;
  }
}

/** What a rule is about, as a verb phrase: "run `npm` in `web/`". */
export function describeRule(rule: Rule, quote: Quote): string {
  const folder = folderOf(rule.layer);
  return [
    step(rule, quote),
    folder !== "" && ` in ${quote(`${folder}/`)}`,
    rule.condition && ` when ${quote(rule.condition.text)}`,
    "except" in rule && rule.except.length > 0 && `, except ${anyOf(rule.except, quote)}`,
    rule.kind === "command" && rule.rewrite && `; use ${quote(rule.rewrite.text)} instead`,
  ]
    .filter((part) => typeof part === "string")
    .join("");
}
