const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  sourceBytes: 10 * MEGABYTE,
  rules: 50_000,
  nesting: 100,
  yamlValues: 100_000,
  yamlValuesForRule: 40,
  scriptBytes: MEGABYTE,
  /** The shell parser takes quadratic time in the number of here-documents on one line. */
  hereDocuments: 20_000,
  /** Script files and tasks that run one another. */
  scriptNesting: 8,
  unclosedBrackets: 1000,
  /** The size of a patch that a command applies, or of a protected file that a command searches. */
  inspectedFileBytes: 32 * MEGABYTE,
  /** The size of a file whose added lines are checked by content rules. */
  judgedFileBytes: 8 * MEGABYTE,
  hookMessageBytes: 32 * MEGABYTE,
  aliasedBytes: MEGABYTE,
  patternLength: 4096,
  conditionLength: 65_536,
  globAlternatives: 1024,
  /** The total length of one glob's alternatives. */
  expandedGlobLength: 32_768,
  /** The alternatives of all a policy's wide globs together. */
  wideAlternatives: 5000,
  /** The number of proposals in one answer of an agent. */
  proposals: 2000,
  /** No model takes a longer prompt. */
  briefBytes: 2 * MEGABYTE,
  /** The errors reported for one file. A file that is not a policy at all could give millions. */
  errorsInFile: 100,
} as const;
