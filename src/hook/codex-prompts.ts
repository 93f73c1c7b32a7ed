// A Codex hook cannot ask, but a native `prompt` rule can.
import path from "node:path";
import { listOf } from "../base/collections.ts";
import { pathWithin } from "../base/paths.ts";
import type { Match } from "../engine/verdict.ts";
import { readIfPresent } from "../io/files.ts";
import { attempt, portablePath } from "../io/native-paths.ts";
import { CODEX_RULES } from "../ir/files.ts";
import type { OneOrMany } from "../ir/rule-spec.ts";
import { plainCommands } from "./plain-script.ts";
import type { OpenProject } from "./result.ts";

/** As we write one. A rule that someone has restyled is not seen, and its question is then asked with a code. */
const PROMPT_RULE = /^prefix_rule\(\s+pattern = (\[.+\]),\s+decision = "prompt",/gm;

/** The file is asked and not the policy, which may be newer. Codex loads it only if it started inside the project. */
function loadedPrefixes({ root, hostFolder }: OpenProject): OneOrMany<string>[][] {
  const isInside = pathWithin(portablePath(root), portablePath(hostFolder)) !== undefined;
  const rules = isInside ? (readIfPresent(path.join(root, CODEX_RULES))?.toString() ?? "") : "";
  const patterns = Array.from(rules.matchAll(PROMPT_RULE), ([, pattern = ""]) => attempt(() => JSON.parse(pattern)));
  return patterns.filter((pattern) => Array.isArray(pattern));
}

/** Whether Codex will itself ask about each command that raised one of these questions. */
export function codexWillAsk(script: string, questions: readonly Match[], project: OpenProject): boolean {
  const prefixes = loadedPrefixes(project);
  const isCaught = (argv: readonly string[]): boolean =>
    prefixes.some((prefix) => prefix.every((word, at) => listOf(word).includes(argv[at] ?? "")));
  const caught = new Set(plainCommands(script).flatMap((argv) => (isCaught(argv) ? JSON.stringify(argv) : [])));
  return questions.every(({ command }) => command && caught.has(JSON.stringify(command.invocation.argv)));
}
