// Spares the module that wraps banned code. In "Never import `pg`; use `@/lib/db`", `lib/db` itself must import it.
import { listOf } from "../../../base/collections.ts";
import type { SentenceContext } from "../extraction.ts";
import { nextSentence, saysDirectly } from "../qualifiers.ts";
import type { CodePattern } from "./code-pattern.ts";
import type { ContentScope } from "./scope.ts";

/** A module of the project, after a word that offers it: "use `@/lib/db`", "the client in `src/api.ts`". */
const OFFERED =
  /\b(?:use|through|via|from|in|by) \(?`((?:[@~$]\/|(?:src|lib|app)\/)[\w./-]+|[\w./-]+\.(?:[jt]sx?|py|rs|go|dart))`/gi;

function globsOfModule(name: string): string[] {
  const path = `**/${name.replace(/^[@~$]\//, "").replace(/\/$/, "")}`;
  return /\.[a-z]{1,4}$/.test(path) ? [path] : [`${path}.*`, `${path}/`];
}

export function withWrappersSpared(
  pattern: CodePattern,
  code: string,
  { paths, excluded, dependsOn }: ContentScope,
  context: SentenceContext,
): CodePattern {
  // A ban that names its own files needs no guess.
  if (paths.length + excluded.length > 0 || dependsOn) return pattern;
  const text = [context.statement, ...listOf(nextSentence(context))].map((each) => each.text).join(" ");
  const canBeWrapped = pattern.fields.forbid_import || pattern.isLocal || /^(?:console|print|<)/.test(code);
  const names = canBeWrapped ? [...text.matchAll(OFFERED)].map(([, name = ""]) => name) : [];
  const wrappers = names.filter((name) => name !== code).flatMap(globsOfModule);
  if (wrappers.length === 0) return pattern;
  // "directly" makes the wrapper the one place for the code.
  const needsPlace = pattern.needsPlace && !saysDirectly(context.statement);
  return { ...pattern, except: [...(pattern.except ?? []), ...wrappers], needsPlace };
}
