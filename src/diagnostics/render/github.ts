// https://docs.github.com/en/actions/reference/workflows-and-actions/workflow-commands
import { inFull, type PlacedDiagnostic } from "../place.ts";

const COMMANDS = { error: "error", warning: "warning", note: "notice" };

/** Percent-encodes text. An unescaped line end would let a rule's text start its own workflow command. */
function escaped(text: string, special: RegExp): string {
  return text.replace(special, (character) => encodeURIComponent(character));
}

/** `prefix` leads from the repository's root to the project. */
export function asWorkflowCommand(diagnostic: PlacedDiagnostic, prefix: string): string {
  const [place] = diagnostic.labels;
  const properties = {
    ...(place && { file: prefix + place.file, line: place.start.line, endLine: place.end.line }),
    ...(place && place.start.line === place.end.line && { col: place.start.column, endColumn: place.end.column }),
    title: diagnostic.code,
  };
  const listed = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::${COMMANDS[diagnostic.severity]} ${listed.join(",")}::${escaped(inFull(diagnostic), /[%\r\n]/g)}`;
}
