// Finds what to use instead of a banned command. That can make the ban a rewrite, and the ban must not match it.
import { PACKAGE_MANAGERS, RUNNERS } from "../../../grammar/sentence/lexicon/programs.ts";
import { isFlag, mayBeCommand } from "../../../grammar/sentence/shapes.ts";
import { baseName } from "../../base/paths.ts";
import { readInvocation } from "../../programs/read-invocation.ts";
import { keepsMeaning } from "../../programs/rewrite-safety.ts";
import { forbids } from "../meaning/directive.ts";
import { bansIn } from "../meaning/inheritance.ts";
import { namesOf } from "../meaning/names.ts";
import { parseStatement } from "../meaning/parsed-statement.ts";
import { linked, phrasesUnder } from "../meaning/words.ts";
import type { Statement } from "../outline/statement.ts";
import { isPlaceholder, startsWith, wordsOfCommand } from "./command-text.ts";
import type { FileContext } from "./extraction.ts";

type Words = readonly string[];

/** The commands that a statement tells the reader to use. */
export function commandsAdvised(statement: Statement): string[] {
  const { groups, directives } = parseStatement(statement);
  if (statement.layout === "line" && groups.some((group) => bansIn(group).some(({ preferred }) => !preferred))) {
    return [];
  }
  const isAdvice = (directive: (typeof directives)[number]): boolean =>
    directive.modality === "mention"
      ? statement.layout === "line"
      : !forbids(directive) && directive.modality !== "stated";
  return directives
    .filter(isAdvice)
    .flatMap((directive) =>
      namesOf([...directive.objects, ...phrasesUnder(linked(directive.modifiers, "with", "like"))]),
    )
    .filter(mayBeCommand);
}

/** If `alternative` wraps the banned words, its prefix up to their end: `uv run pytest` of `uv run pytest -x`. */
export function wrapping(banned: Words, alternative: Words): Words | undefined {
  const at = alternative.findIndex((_, index) => index > 0 && startsWith(alternative.slice(index), banned));
  // In `tox -e mypy` the word is an option's value. Only `-m` and `-c` run their value.
  const isValue = /^-[^-mc]$/.test(alternative[at - 1] ?? "");
  const isArgument = isValue || alternative.slice(0, at).some((word) => ["install", "add", "which"].includes(word));
  return at < 0 || isArgument || alternative.slice(0, at).some(isPlaceholder)
    ? undefined
    : alternative.slice(0, at + banned.length);
}

/** The wrapped form in which the file itself runs a banned command, if it shows one. */
export function wrappingShown(banned: Words, { shown }: FileContext): Words | undefined {
  const runs = RUNNERS.map(wordsOfCommand).flatMap((runner) =>
    (shown.get(runner[0] ?? "") ?? []).some((command) => startsWith(wordsOfCommand(command), [...runner, ...banned]))
      ? [[...runner, ...banned]]
      : [],
  );
  return runs[0];
}

/** Whether the alternative accepts the banned command's arguments, according to the program table. */
function takesArgumentsOf(alternative: Words, banned: Words): boolean {
  const keeps = (...more: Words): boolean =>
    keepsMeaning(readInvocation([...banned, ...more]), readInvocation([...alternative, ...more]));
  const isManager = [banned, alternative].every((words) => PACKAGE_MANAGERS.has(words.join(" ")));
  return keeps("operand") || (isManager && keeps("run", "operand"));
}

const leading = (words: Words): Words => words.filter((word) => !isFlag(word));

/** The words to put in place of the banned ones, if the alternative accepts the same arguments. */
export function replacementFor(banned: Words, alternative: Words): Words | undefined {
  const wrapped = wrapping(banned, alternative);
  if (wrapped || alternative.indexOf(banned[0] ?? "") > 0) return wrapped;
  const literal = alternative.slice(0, alternative.findLastIndex((word) => !isPlaceholder(word)) + 1);
  if (literal.some(isPlaceholder) || banned.some((word) => word.includes("*"))) return undefined;
  if (baseName(literal[0] ?? "") === baseName(banned[0] ?? "")) {
    // Adding or changing a flag is safe. An operand is the reader's choice.
    const differsInFlags = leading(literal).join() === leading(banned).join() && literal.join() !== banned.join();
    return differsInFlags && literal.some(isFlag) ? literal : undefined;
  }
  // For `npm`, the alternative `pnpm install` gives `pnpm`.
  return [literal, literal.slice(0, banned.length)].find((words) => takesArgumentsOf(words, banned));
}

/** Removes operands that both commands share: "`rm -f file`, not `rm file`" is about `rm -f` and `rm`. */
export function withoutSamples(banned: Words, alternative: Words): [Words, Words] {
  const flagsEnd = alternative.findLastIndex(isFlag) + 1;
  const samples = alternative.slice(flagsEnd);
  const isShared =
    flagsEnd > 0 && samples.length < banned.length && banned.slice(-samples.length).join() === samples.join();
  return samples.length > 0 && isShared
    ? [banned.slice(0, -samples.length), alternative.slice(0, flagsEnd)]
    : [banned, alternative];
}
