import { escapeRegExp, quoted } from "../../base/text.ts";
import { invalidField, list, nonEmptyText, object, optional, text, withUniqueIds } from "../request/validators.ts";
import { catalogId, catalogOptions, opaqueOption, opaqueQuestion, type Profile } from "./profile.ts";

const skill = object({
  id: catalogId(/^[A-Za-z0-9][A-Za-z0-9_.:-]{0,63}$/),
  name: nonEmptyText(256),
  description: nonEmptyText(2048),
  when_to_use: optional(text(2048)),
  keywords: optional(list(0, 32, text(128))),
});

const facts = object({
  catalog: withUniqueIds(list(2, 127, skill)),
  cases: withUniqueIds(list(1, 8, object({ id: nonEmptyText(), prompt: nonEmptyText(1500) }))),
});

type Skill = ReturnType<typeof skill>;

const instructionsFor = (label: string): string =>
  `The state has a catalog of skills and some cases. Judging case ${label} alone, which skill should handle its prompt?`;

/**
 * Finds `/deploy`, `$deploy`, `@deploy`, "the deploy skill" and a bare `kit:review`. Case counts after `$` and `@`,
 * since `$PATH` and `@Test` are code. Any other bare id may be a plain word, as `pre-commit` is.
 */
function mentionsOf({ id, name }: Skill): RegExp[] {
  const either = `(?:${escapeRegExp(id)}|${escapeRegExp(name.trim())})`;
  const whole = (form: string, flags = ""): RegExp =>
    new RegExp(String.raw`(?<![\w/-])${form}(?![\w-]|[.:/]\w)`, flags);
  return [
    whole(`[$@]${escapeRegExp(id)}`),
    whole(`(?:/${either}|${either}["'\`]? skill)`, "i"),
    ...(id.includes(":") ? [whole(escapeRegExp(id), "i")] : []),
  ];
}

/** Refuses a prompt that names a skill, because it would not test routing. */
function refuseMentions(catalog: readonly Skill[], prompts: readonly string[]): void {
  for (const entry of catalog) {
    const mentions = mentionsOf(entry);
    const index = prompts.findIndex((prompt) => mentions.some((mention) => mention.test(prompt)));
    if (index < 0) continue;
    throw invalidField(
      `state.cases[${index}].prompt`,
      `names the skill ${quoted(entry.id)}; describe the task instead`,
    );
  }
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Hides a skill's id, and also its name if that is only the id in another case or punctuation. */
function withoutId({ id, name, ...rest }: Skill, index: number): object {
  return { id: opaqueOption(index), name: lettersOf(name) === lettersOf(id) ? undefined : name, ...rest };
}

export const skillRouting: Profile = {
  version: "skill-routing-v1",
  buildQuery(state) {
    const { catalog, cases } = facts(state, "state");
    refuseMentions(
      catalog,
      cases.map(({ prompt }) => prompt),
    );
    const options = catalogOptions(catalog);
    return {
      state: {
        catalog: catalog.map(withoutId),
        cases: cases.map(({ prompt }, index) => ({ id: opaqueQuestion(index), prompt })),
      },
      questions: cases.map(({ id }, index) => ({ id, instructions: instructionsFor(opaqueQuestion(index)), options })),
    };
  },
};
