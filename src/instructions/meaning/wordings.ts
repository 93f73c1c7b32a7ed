// Rewords the indirect ways to state a rule in the plain forms that the grammar reads, such as "X must not import Y".
import { LAYERS } from "../../../grammar/sentence/lexicon/languages.ts";
import { once } from "../../base/collections.ts";
import { quoted } from "../../base/text.ts";
import type { Statement } from "../outline/statement.ts";

/** A path in backticks, or the name of a layer. */
const PLACE = `(\`[^\` ]+\`|(?:the )?(?:${[...LAYERS].join("|")})(?: layer| package| module| code| logic)?)`;
const OPENING = "(?<=^|[:;—] )";
const IMPORTS = "(?:imports?|depends? on)";
const STAYS = "(?:(?:must|should) )?(?:is|are|be|stays?|remains?)(?: kept)?";

const CODE = "(`[^`]+`)";
const PATHS = "(`[^` ]*[./][^` ]*`(?:,? (?:and |or )?`[^` ]+`)*)";
const END = "(?=[.;]| —| \\(|$)";
const PULL_REQUESTS = "(?:(?:all|new|the|every|each|any) )?(?:PRs?|pull requests?)";
const AS_DRAFT = "(?:as (?:a )?drafts?|in draft mode)(?: by default)?";
const USED = "(?:allowed|permitted|used|read|called|imported|accessed)";

interface Paraphrases {
  /** In lower case, what each of the wordings has. */
  readonly cue: RegExp;
  readonly wordings: () => readonly (readonly [wording: RegExp, plain: string])[];
}

/** A wording is costly to compile, so it is tried only on a sentence that has its cue. */
function paraphrases(cue: RegExp, plainByWording: Readonly<Record<string, string>>): Paraphrases {
  const compile = ([wording, plain]: [string, string]): [RegExp, string] => [
    new RegExp(`${OPENING}(?:${wording})(?!\\w)`, "i"),
    plain,
  ];
  return { cue, wordings: once(() => Object.entries(plainByWording).map(compile)) };
}

const PARAPHRASES = [
  paraphrases(/(?:never|not|n't) (?:import|depend)/, {
    [`${PLACE} (?:never|does not|doesn't) (?:imports|depends on|${IMPORTS})`]: "$1 must not import",
    [`${PLACE} is [^;:—]{1,60}[;:—] it (?:must not|must never|never) ${IMPORTS}`]: "$1 must not import",
  }),
  paraphrases(/ — (?:must|should|may) /, { "([^—]{1,60}) — ([^—]{1,100}) — (must|should|may)": "$1 ($2) $3" }),
  paraphrases(/(?:nothing|no \w+) (?:in|under|inside) .{1,300}(?:import|depend)/, {
    [`(?:nothing|no \\w+) (?:in|under|inside) ${PLACE} (?:(?:may|can|should|must) )?(?:ever )?${IMPORTS}`]:
      "$1 must not import",
  }),
  paraphrases(/only .{1,100}(?:may|can|should) (?:import|use|call|read|access) /, {
    [`only ${PLACE} (?:may|can|should) import (?:from )?(\`[^\` ]+\`|\\w+)(?=[.;]|$)`]: "never import $2 outside $1",
    [`only ${PLACE} (?:may|can|should) (?:use|call|read|access) ${CODE}(?=[.;]|$)`]: "never use $2 outside $1",
  }),
  paraphrases(/ free (?:of|from)/, {
    [`keep ${PLACE} free (?:of|from)`]: "$1 must not use",
    [`${PLACE} ${STAYS} free (?:of|from)`]: "$1 must not use",
  }),
  paraphrases(/-free/, {
    [`keep ${PLACE} (?!framework|dependency)([\\w.]+)-free`]: "$1 must not use $2",
    [`${PLACE} ${STAYS} (?!framework|dependency)([\\w.]+)-free`]: "$1 must not use $2",
  }),
  paraphrases(/(?:has|have|contains) (?:no|zero) .{0,60}(?:import|dependenc)/, {
    [`${PLACE} (?:has|must have|contains) (?:no|zero)(?= [^,;:]{0,60}\\b(?:import|dependenc))`]: "$1 must not use",
  }),
  paraphrases(/`[ a-z]{0,25} only (?:in|inside|from|be|\w+ed|read) /, {
    [`${CODE} (?:is|are|may|must) (?:only (?:be )?${USED}|(?:be )?${USED} only) (?:in|inside|from) ${PATHS}${END}`]:
      "never use $1 outside $2",
    [`(?:use|call|import) ${CODE} only (?:in|inside) ${PATHS}${END}`]: "never use $1 outside $2",
  }),
  paraphrases(/` (?:is )?(?:green|clean)/, {
    [`keep (${CODE}(?:,? (?:and )?\`[^\`]+\`)*) (?:green|clean)(?= before)`]: "ensure $1 pass",
    [`(?:a|the) (?:task|change|work) is (?:only )?(?:done|complete) (?:only )?when ${CODE} is (?:green|clean)`]:
      "before finishing, run $1",
  }),
  paraphrases(/` out of |stay out of `/, {
    [`keep ${PATHS} out of (?:git|version control|source control|commits)`]: "never commit $1",
    "stay out of(?= `[^` ]+/`)": "never edit",
  }),
  paraphrases(/zero `|tests use|confirm `|work directly|types used|(?:forbids|bans) `/, {
    "zero(?= `[^`]+`(?: types?| usage)?(?:[.;,]| —|$))": "no",
    "tests use(?= \\S+,? \\(?not )": "in tests, use",
    "confirm(?= `[^`]+`(?: \\([^()]*\\))? pass)": "ensure",
    "(never|do not|don't) work directly on(?= `?ma(?:in|ster)\\b)": "$1 commit to",
    "no (`any`) types used": "no $1",
    "(?:eslint|biome|ruff|clippy|the linter) (?:forbids|bans)(?= `)": "never use",
  }),
  paraphrases(/carry no|-by:|leave out/, {
    "(commits|commit messages) carry no": "$1 must not contain",
    "(?:always )?end (?:every |each |all |your )?commit(?: message)?s? with(?: the(?: trailer| line)?)?:? (`[\\w-]+-by:[^`]*`)":
      "add $1 to every commit",
    "leave out(?= (?:the |any )?`?co-authored)": "omit",
  }),
  paraphrases(/imports .{0,30}(?:top of|module level)/, {
    "(always )?(?:(?:place|put|keep) )?(?:all )?imports (?:(?:must|should|always|be|go|belong) )*at (?:the )?(?:top of (?:the |each |Python )?(?:file|module)s?|module level)(?: in the \\w+ import section|, (?:never|not) [\\w ]{1,20} functions)?":
      "$1use top-level imports",
  }),
  paraphrases(/(?:as|in|create|open) (?:a )?draft|\bdco\b|signed[- ]off|is supported/, {
    [`(?:always )?(?:open|create) (?:${PULL_REQUESTS} ${AS_DRAFT}|draft ${PULL_REQUESTS})(?=[.,;]|$)`]:
      "always pass `--draft` to `gh pr create`",
    [`${PULL_REQUESTS} (?:must|should) (?:always )?be (?:opened|created) ${AS_DRAFT}(?=[.,;]|$)`]:
      "always pass `--draft` to `gh pr create`",
    "(?:(?:you must|always) )?sign (?:off )?(?:all |every )commits? with (?:the |a )?DCO[^`]*$|(?:all |every )?commits? must be signed[- ]off[^`]*$":
      "always pass `--signoff` to `git commit`",
    "only (`?(?:pnpm|yarn|npm|bun|uv)`?) is supported": "use only $1",
  }),
  paraphrases(/(?:prs?|requests?) (?:that |which )?(?:modif|chang|touch)|(?:without|requires) (?:also )?updating/, {
    [`${PULL_REQUESTS} (?:(?:that|which) (?:modif|chang|touch)\\w*|modifying|changing|touching)`]: "changes to",
    [`(?:never|do not|don't) (?:change|edit|modify) ${PATHS} without (?:also )?updating`]: "when you change $1, update",
    [`(?:changing|editing|modifying) ${PATHS} requires (?:also )?updating`]: "when you change $1, update",
  }),
  paraphrases(/new (?:code|files) .{0,25}typescript|typescript for (?:all )?new /, {
    "use TypeScript for (?:all )?new (?:code|files)|(?:all )?new (?:code|files) (?:must|should) be (?:written )?(?:in )?TypeScript(?:, not JavaScript)?":
      "avoid new JavaScript files",
  }),
  paraphrases(/t prefixed with/, {
    "(?:never|do not|don't) (?:create|push) a (?:git )?branch that (?:is not|isn't) prefixed":
      "branches must be prefixed",
  }),
  paraphrases(/`\.js`/, {
    "(?:always )?(?:use|include) `\\.js` extensions? (?:in|on|for) (?:all )?(?:relative |local |ESM )*imports|(?:all )?(?:relative |local )?imports (?:must )?(?:use|need|end in|require) (?:the |explicit )?`\\.js`(?: extensions?)?":
      "no extensionless imports",
  }),
];

const ANY_CUE = new RegExp(PARAPHRASES.map(({ cue }) => cue.source).join("|"));

function inPlainWords(sentence: string): string {
  const lowerCase = sentence.toLowerCase();
  if (!ANY_CUE.test(lowerCase)) return sentence;
  return PARAPHRASES.flatMap(({ cue, wordings }) => (cue.test(lowerCase) ? wordings() : [])).reduce(
    (text, [wording, plain]) => text.replace(wording, plain),
    sentence,
  );
}

const COLUMNS = {
  rejected: /^(❌|(don't|do not|never|avoid|instead of|not|forbidden|wrong|bad)\b)/i,
  preferred: /^(✅|(do|use|instead|prefer|preferred|correct|good)\b)/i,
  change: /\b(chang\w+|modif\w+|touch\w*|edit\w*)\b/i,
  check: /\b(run|checks?|validat\w+|verif\w+|commands?|required|build|tests?)\b/i,
};

function rowWording({ parts: cells, leads: [header] }: Statement): string {
  const column = (role: keyof typeof COLUMNS, other = -1): number =>
    header?.parts.findIndex((title, index) => index !== other && COLUMNS[role].test(title)) ?? -1;
  const [rejected, change] = [column("rejected"), column("change")];
  const [preferred, check] = [column("preferred", rejected), column("check", change)];
  if (rejected >= 0 && preferred >= 0) return `Use ${cells[preferred]}, not ${cells[rejected]}`;
  const commands = cells.filter((cell, index) => index !== change && cell.includes("`"));
  if (change >= 0 && check >= 0) return `After changes to ${cells[change]}: ${commands.join(" and ")}`;
  return cells.join(" — ").replace(/(?<=[a-z)`])\. (?=[A-Z])/g, " — ");
}

function lineWording({ text, parts: [code = "", comment = ""] }: Statement): string {
  const [, rejected] = /^(?:not|never|instead of):\s*`?([^`]+)`?$/i.exec(comment) ?? [];
  return rejected ? `Use ${quoted(code)}, not ${quoted(rejected)}` : text;
}

/** The English that the grammar parses for a statement. A table row or a line of code is turned into a sentence. */
export function wordingOf(statement: Statement): string {
  if (statement.layout === "row") return rowWording(statement);
  if (statement.layout === "line") return lineWording(statement);
  return statement.layout === "header" ? "" : inPlainWords(statement.text);
}
