// Finds the bans on code that a sentence implies without a word of prohibition.
import { OPPOSITES } from "../../../../grammar/sentence/lexicon/constructs.ts";
import { commands, type Directive } from "../../meaning/directive.ts";
import { triggersIn } from "../../meaning/schedule.ts";
import { isTimed } from "../../meaning/triggers.ts";
import { linked, some, sourceText, wordsOf } from "../../meaning/words.ts";
import type { SentenceContext } from "../extraction.ts";
import { isAboutAttribution } from "../message/message-bans.ts";

/** The ban on default exports in "Use named exports". It only warns, unless the sentence says "only" or "always". */
function bansOnOpposites(directive: Directive, { statement, neighbours }: SentenceContext): Directive[] {
  const { modality, subject, verbs, objects, modifiers } = directive;
  // "All imports use the `@/` alias" states a convention.
  const isConvention =
    verbs[0]?.text === "use" &&
    /^(?:all )?(?:internal |local )?(?:imports|components|modules)$/i.test(sourceText(wordsOf(subject)));
  if ((subject.length > 0 && !isConvention) || (verbs.length > 0 && !some(verbs, "use"))) return [];
  const isStrict = modality === "must" || linked(modifiers, "only").length > 0;
  if (!isStrict && !isConvention && modality !== "plain" && modality !== "prefer") return [];
  return objects.flatMap(({ words }): Directive[] => {
    const text = sourceText(words);
    const construct = OPPOSITES.find(({ style }) => style.test(text))?.construct;
    if (!construct) return [];
    // Text that names the opposite says itself where it is banned.
    const name = new RegExp(`\\b${construct.split(" ")[0]}\\b`, "i");
    if ([statement, ...neighbours].some((each) => name.test(each.text))) return [];
    // "named exports" may be meant as the opposite of `export *`.
    if (construct === "default exports" && /barrel|export \*/i.test(statement.text)) return [];
    return [
      {
        modality: isStrict && modality !== "prefer" ? "never" : "avoid",
        subject: /components$/i.test(sourceText(wordsOf(subject))) ? subject : [],
        verbs: [],
        objects: [{ words: [{ text: construct, sense: "construct" }], asides: [] }],
        modifiers: modifiers.filter(({ link }) => !["only", "with", "from"].includes(link)),
      },
    ];
  });
}

/** The bans in "Tests must not use `sleep`", "Remove `console.log` calls before committing" and "Use named exports". */
export function impliedTextBans(directive: Directive, context: SentenceContext): Directive[] {
  const { verbs, objects, modifiers, constrainsSubject } = directive;
  if (constrainsSubject) return [{ ...directive, modality: "never" }];
  // "`x` is deprecated"
  if (directive.modality === "stated" && sourceText([...verbs, ...wordsOf(objects)]) === "deprecated")
    return [{ modality: "avoid", subject: [], verbs: [], objects: directive.subject, modifiers }];
  const isBeforeCommit =
    modifiers.length === 1 && linked(modifiers, "before").length === 1 && triggersIn(modifiers).some(isTimed);
  const isCleanUp = commands(directive) && some(verbs, "remove") && isBeforeCommit;
  // The code may be there for a while, so it only gets a warning.
  if (isCleanUp) return [{ modality: "avoid", subject: [], verbs: [], objects, modifiers: [] }];
  // "Omit the `Co-Authored-By` trailer"
  if (commands(directive) && verbs[0]?.text === "omit" && isAboutAttribution(sourceText(wordsOf(objects)), false))
    return [{ ...directive, modality: "never", verbs: [] }];
  return bansOnOpposites(directive, context);
}
