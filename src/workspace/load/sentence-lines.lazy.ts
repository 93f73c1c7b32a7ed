import { digestOf } from "../../base/digest.ts";
import { positionsIn, sourceFile } from "../../base/source.ts";
import { proseOf } from "../../frontend/data/frontmatter.ts";
import { sentencesOf } from "../../instructions/outline/outline.ts";

/** The first line on which each sentence of an instruction file starts, by the sentence's digest. */
export function sentenceLines(path: string, bytes: Buffer): Record<string, number> {
  const prose = proseOf(sourceFile(path, bytes.toString()));
  const positionOf = positionsIn(prose.text);
  const sentences = sentencesOf(prose).toReversed();
  return Object.fromEntries(sentences.map(({ text, span }) => [digestOf(text), positionOf(span.start).line]));
}
