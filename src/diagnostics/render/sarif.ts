import { uniqueBy } from "../../base/collections.ts";
import { CATALOGUE } from "../catalogue.ts";
import { inFull, type PlacedDiagnostic, type PlacedLabel } from "../place.ts";

function locationOf({ file, start, end }: PlacedLabel, prefix: string): object {
  return {
    physicalLocation: {
      artifactLocation: { uri: (prefix + file).split("/").map(encodeURIComponent).join("/") },
      region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
    },
  };
}

/** A SARIF 2.1.0 log. `prefix` leads from the repository's root to the project. */
export function asSarif(diagnostics: readonly PlacedDiagnostic[], prefix: string): object {
  const entries = Object.values(CATALOGUE).flat();
  const rules = uniqueBy(diagnostics, ({ code }) => code).map(({ code: id, message, hint }) => {
    // A code that is the id of a policy rule is not in the catalogue.
    const text = entries.find(({ code }) => code === id)?.explanation ?? message;
    const shortDescription = { text: text.split(/(?<=\.) /, 1)[0] };
    return { id, shortDescription, fullDescription: { text }, help: { text: hint ? `${text}\n\n${hint}` : text } };
  });
  const results = diagnostics.map((diagnostic) => {
    const locations = diagnostic.labels.map((label) => locationOf(label, prefix));
    return {
      ruleId: diagnostic.code,
      level: diagnostic.severity,
      message: { text: inFull(diagnostic) },
      locations: locations.slice(0, 1),
      relatedLocations: locations.slice(1).map((location, index) => ({ id: index + 1, ...location })),
    };
  });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "policy", version: VERSION, rules } }, columnKind: "utf16CodeUnits", results }],
  };
}
