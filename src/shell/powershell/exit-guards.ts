// PowerShell goes on after a program fails. A script passes the failure on by reading `$LASTEXITCODE` next.
import type { PowerShellNode } from "../../../grammar/powershell/syntax.ts";

/** `exit $LASTEXITCODE`, or `if ($LASTEXITCODE -ne 0) { throw }` and its like. */
const GUARD =
  /^(?:exit\s+\$lastexitcode|if\s*\(\s*\$lastexitcode(?:\s+-ne\s+0)?\s*\)\s*\{\s*(?:exit\s+(?:[1-9]\d?|\$lastexitcode)|throw\b[^{}]*)[\s;]*\})$/i;

/** A cmdlet that reads all its input and starts no program. `Select-Object -First` ends the program before it early. */
const FILTER =
  /^(?:select(?:-object)?\s+-last\s+\d+$|(?:select-string|sls|tee-object|out-(?:file|host|null|string))\b[^(]*$)/i;

/** The commands at the top of a script that a guard follows, directly or after filters. */
export function guardedCommands(statements: readonly PowerShellNode[], source: string): PowerShellNode[] {
  const is = (form: RegExp, node: PowerShellNode | undefined): boolean =>
    node !== undefined && form.test(source.slice(node.start, node.end).trim());
  return statements.flatMap((statement, at) => {
    if (!is(GUARD, statements[at + 1])) return [];
    const [first, ...filters] = statement.kind === "pipeline" ? statement.stages.map(({ node }) => node) : [statement];
    return first && filters.every((node) => is(FILTER, node)) ? first : [];
  });
}
