import { joined, quoted } from "../../base/text.ts";
import { ALL_BUT_REWRITE, type KindSyntax } from "../../frontend/rule-fields.ts";
import { parseModule, parseRegex, parseText } from "../../frontend/text-pattern.ts";
import { alternatives } from "../../ir/kind.ts";
import { languageOf } from "../../languages/languages.ts";
import type { ContentRule } from "./rule.ts";

export const contentSyntax: KindSyntax<ContentRule> = {
  needs: [["forbid", "forbid_regex", "forbid_import"]],
  allows: ["in", "except", "where", "inside_scripts"],
  defaults: { in: "**" },
  actions: ALL_BUT_REWRITE,
  globs: ["in", "except"],
  lower: ({ spec, each, globs }) => ({
    in: globs("in"),
    except: globs("except"),
    forbids: [
      ...each("forbid", "text", parseText),
      ...each("forbid_regex", "regular expression", parseRegex),
      ...each("forbid_import", "module", parseModule),
    ],
    where: spec.where ?? "anywhere",
  }),
  caveat({ in: globs, forbids, where }) {
    const limits = [
      ...(where !== "anywhere" && forbids.some(({ kind }) => kind !== "import")
        ? [`${quoted(where)} means \`anywhere\``]
        : []),
      ...(forbids.some(({ kind }) => kind === "import") ? ["no import is found"] : []),
    ];
    const others = globs.filter(({ paths }) => paths.some(({ segments }) => !languageOf(segments.at(-1) ?? "")));
    if (limits.length === 0 || others.length === 0) return undefined;
    return `in a file of ${alternatives(others, quoted)} whose language is not known, ${joined(limits)}`;
  },
};
