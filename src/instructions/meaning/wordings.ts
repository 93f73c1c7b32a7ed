// Rewords the indirect ways to state a rule in the plain forms that the grammar reads, such as "X must not import Y".
import { LAYERS } from "../../../grammar/sentence/lexicon/languages.ts";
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
const USED = "(?:allowed|permitted|used|read|called|imported|accessed)";

/** Each wording has one of these words. Most sentences have none. */
const MAY_BE_INDIRECT =
  /import|depend|free\b|only|zero|forbids|bans|carr(?:y|ies) no|leave out|-by:|types used|tests use|confirm `|` (?:is )?(?:green|clean)|out of|work directly/i;

const PARAPHRASES = Object.entries({
  [`${PLACE} (?:never|does not|doesn't) (?:imports|depends on|${IMPORTS})`]: "$1 must not import",
  [`(?:nothing|no \\w+) (?:in|under|inside) ${PLACE} (?:(?:may|can|should|must) )?(?:ever )?${IMPORTS}`]:
    "$1 must not import",
  [`only ${PLACE} (?:may|can|should) import (?:from )?(\`[^\` ]+\`|\\w+)(?=[.;]|$)`]: "never import $2 outside $1",
  [`keep ${PLACE} free (?:of|from)`]: "$1 must not use",
  [`${PLACE} ${STAYS} free (?:of|from)`]: "$1 must not use",
  [`keep ${PLACE} (?!framework|dependency)([\\w.]+)-free`]: "$1 must not use $2",
  [`${PLACE} ${STAYS} (?!framework|dependency)([\\w.]+)-free`]: "$1 must not use $2",
  [`${PLACE} (?:has|must have|contains) (?:no|zero)(?= [^,;:]{0,60}\\b(?:import|dependenc))`]: "$1 must not use",
  [`${PLACE} is [^;:—]{1,60}[;:—] it (?:must not|must never|never) ${IMPORTS}`]: "$1 must not import",
  [`only ${PLACE} (?:may|can|should) (?:use|call|read|access) ${CODE}(?=[.;]|$)`]: "never use $2 outside $1",
  [`${CODE} (?:is|are|may|must) (?:only (?:be )?${USED}|(?:be )?${USED} only) (?:in|inside|from) ${PATHS}${END}`]:
    "never use $1 outside $2",
  [`(?:use|call|import) ${CODE} only (?:in|inside) ${PATHS}${END}`]: "never use $1 outside $2",
  "zero(?= `[^`]+`(?: types?| usage)?(?:[.;,]| —|$))": "no",
  "tests use(?= \\S+,? \\(?not )": "in tests, use",
  "confirm(?= `[^`]+`(?: \\([^()]*\\))? pass)": "ensure",
  [`keep (${CODE}(?:,? (?:and )?\`[^\`]+\`)*) (?:green|clean)(?= before)`]: "ensure $1 pass",
  [`(?:a|the) (?:task|change|work) is (?:only )?(?:done|complete) (?:only )?when ${CODE} is (?:green|clean)`]:
    "before finishing, run $1",
  [`keep ${PATHS} out of (?:git|version control|source control|commits)`]: "never commit $1",
  "stay out of(?= `[^` ]+/`)": "never edit",
  "(never|do not|don't) work directly on(?= `?ma(?:in|ster)\\b)": "$1 commit to",
  "no (`any`) types used": "no $1",
  "(?:eslint|biome|ruff|clippy|the linter) (?:forbids|bans)(?= `)": "never use",
  "(commits|commit messages) carry no": "$1 must not contain",
  "(?:always )?end (?:every |each |all |your )?commit(?: message)?s? with(?: the(?: trailer| line)?)?:? (`[\\w-]+-by:[^`]*`)":
    "add $1 to every commit",
  "leave out(?= (?:the |any )?`?co-authored)": "omit",
  "(?:always )?(?:use|include) `\\.js` extensions? (?:in|on|for) (?:all )?(?:relative |local |ESM )*imports|(?:all )?(?:relative |local )?imports (?:must )?(?:use|need|end in|require) (?:the |explicit )?`\\.js`(?: extensions?)?":
    "no extensionless imports",
}).map(([wording, plain]) => [new RegExp(`${OPENING}(?:${wording})(?!\\w)`, "i"), plain] as const);

function inPlainWords(sentence: string): string {
  if (!MAY_BE_INDIRECT.test(sentence)) return sentence;
  return PARAPHRASES.reduce((text, [wording, plain]) => text.replace(wording, plain), sentence);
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
