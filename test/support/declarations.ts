import fs from "node:fs";
import path from "node:path";

const TYPES = path.resolve(import.meta.dirname, "../../dist/types");
const DECLARED_NAME = /^(?:export )?(?:declare )?(?:interface|type|const|function|class) (\w+)/;

/** The top-level statements of a declaration file, without comments. */
function statementsIn(file) {
  const text = fs.readFileSync(path.join(TYPES, file), "utf8").replaceAll(/^ *\/\*\*[^]*?\*\/\n/gm, "");
  return text.split(/^(?=[a-z])/m).filter((statement) => !/^import |^export \{\};/.test(statement));
}

/** What the library's entry points export, then each type that those lead to. Moving a type changes nothing here. */
export function publicDeclarations() {
  const exported = ["src/library/index.d.ts", "src/library/codex.d.ts"].flatMap(statementsIn);
  const files = fs.readdirSync(TYPES, { recursive: true }).filter((file) => file.endsWith(".d.ts"));
  // The library's `Policy` and `Diagnostic` come last, and so replace the internal types of those names.
  const statements = [...files, "src/library/types.d.ts"].flatMap(statementsIn);
  const byName = new Map(statements.map((statement) => [DECLARED_NAME.exec(statement)?.[1], statement]));
  const reached = new Set(exported);
  for (const statement of reached) {
    // Only the names of the rule kinds are public, and not the IR of each.
    if (statement === byName.get("Rule")) continue;
    for (const [name] of statement.matchAll(/\b[A-Z]\w*/g)) if (byName.has(name)) reached.add(byName.get(name));
  }
  const types = [...reached].slice(exported.length).map((statement) => statement.replace(/^export /, ""));
  return [...exported, ...types.toSorted((a, b) => a.localeCompare(b, "en"))].join("");
}
