import braceExpansion from "brace-expansion";

// The published types are those of an older version, which had no options.
const expand: (template: string, options: { max: number }) => string[] = braceExpansion;

/** The first `max` words of a template with braces. */
export function braceWords(template: string, max: number): string[] {
  return expand(template, { max });
}
