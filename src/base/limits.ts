const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  sourceBytes: 10 * MEGABYTE,
  rules: 50_000,
  nesting: 100,
  scriptBytes: MEGABYTE,
  hookMessageBytes: 32 * MEGABYTE,
  globAlternatives: 1024,
} as const;
