import { parser } from "@lezer/markdown";
import type { SourceFile } from "../../base/source.ts";
import { oneLine } from "../../base/words.ts";
import type { Sentence } from "../../ir/instructions.ts";

/** Every sentence of an instruction file: what drift is judged on. */
export function sentencesOf(file: SourceFile): readonly Sentence[] {
  const sentences: Sentence[] = [];
  parser.parse(file.text).iterate({
    enter({ name, from, to }) {
      if (name !== "Paragraph") return true;
      for (const { 0: written, index } of file.text.slice(from, to).matchAll(/\S[^]*?(?:\.(?=\s)|$)/g)) {
        const span = { file: file.path, start: from + index, end: from + index + written.length };
        sentences.push({ text: oneLine(written.replaceAll("**", "")), span });
      }
      return false;
    },
  });
  return sentences;
}
