import { positionsIn, sourceFile } from "../../base/source.ts";
import { SHORTHANDS } from "../../ir/layer.ts";

const ID = String.raw`\bid["']? *: *(?:"([^"\n]*)"|'([^'\n]*)'|([^\s,}#]+(?: [^\s,}#]+)*))`;
// A comment is matched so as to be passed over.
const DECLARATION = new RegExp(String.raw`\n *#.*|${ID}|\b(${SHORTHANDS.join("|")}|presets)["']? *[:=]`, "g");

/** The first line on which each rule of a file is declared, by its id or by the setting that stands for it. */
export function declarationLines(path: string, bytes: Buffer): Record<string, number> {
  const { text } = sourceFile(path, bytes.toString());
  const positionOf = positionsIn(text);
  const declarations = [...text.matchAll(DECLARATION)].flatMap((found): [string, number][] => {
    const id = found[1] ?? found[2] ?? found[3] ?? found[4];
    return id === undefined ? [] : [[id, positionOf(found.index).line]];
  });
  return Object.fromEntries(declarations.toReversed());
}
