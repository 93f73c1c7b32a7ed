// Rewords the ways to state a dependency rule as "X must not import Y", which the grammar reads.
import { LAYERS } from "../../../grammar/sentence/lexicon/languages.ts";

/** A path in backticks, or the name of a layer. */
const PLACE = `(\`[^\` ]+\`|(?:the )?(?:${[...LAYERS].join("|")})(?: layer| package| module| code| logic)?)`;
const OPENING = "(?<=^|[:;—] )";
const IMPORTS = "(?:imports?|depends? on)";
const STAYS = "(?:(?:must|should) )?(?:is|are|be|stays?|remains?)(?: kept)?";

const MAY_BE_LAYERING = /import|depend|free\b/i;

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
}).map(([wording, plain]) => [new RegExp(`${OPENING}${wording}(?!\\w)`, "i"), plain] as const);

export function withPlainLayering(sentence: string): string {
  if (!MAY_BE_LAYERING.test(sentence)) return sentence;
  return PARAPHRASES.reduce((text, [wording, plain]) => text.replace(wording, plain), sentence);
}
