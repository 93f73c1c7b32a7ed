const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  sourceBytes: 10 * MEGABYTE,
  rules: 50_000,
  nesting: 100,
  yamlValues: 100_000,
  yamlValuesForRule: 40,
  scriptBytes: MEGABYTE,
  /** The shell parser takes quadratic time over those of one line. */
  hereDocuments: 20_000,
  unclosedBrackets: 1000,
  /** A patch that a command applies, or a protected file that it searches. */
  inspectedFileBytes: 32 * MEGABYTE,
  hookMessageBytes: 32 * MEGABYTE,
  aliasedBytes: MEGABYTE,
  patternLength: 4096,
  conditionLength: 65_536,
  globAlternatives: 1024,
  /** Of all the alternatives of one glob together. */
  expandedGlobLength: 32_768,
  /** The alternatives of all a policy's wide globs together. */
  wideAlternatives: 5000,
  /** In one answer of an agent. */
  proposals: 2000,
  /** No model takes a longer prompt. */
  briefBytes: 2 * MEGABYTE,
  /** Nobody reads more, and a file that is not a policy at all could give millions. */
  errorsInFile: 100,
} as const;
