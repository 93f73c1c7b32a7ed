/** Kinds of use that have rates of their own. No token is in two of them. */
export const TOKEN_KINDS = ["input", "cache_read", "cache_write", "cache_write_1h", "output", "web_searches"] as const;

export type TokenKind = (typeof TOKEN_KINDS)[number];

export type Tokens = Readonly<Record<TokenKind, number>>;

export function tokensBy(count: (kind: TokenKind) => number): Tokens {
  return Object.fromEntries(TOKEN_KINDS.map((kind) => [kind, count(kind)])) as Tokens;
}

export const NO_TOKENS = tokensBy(() => 0);

export function addTokens(a: Tokens, b: Tokens, times = 1): Tokens {
  return tokensBy((kind) => a[kind] + times * b[kind]);
}

/** All that was sent, cached or not. */
export function inputOf({ input, cache_read, cache_write, cache_write_1h }: Tokens): number {
  return input + cache_read + cache_write + cache_write_1h;
}

export function sizeOf(tokens: Tokens): number {
  return inputOf(tokens) + tokens.output + tokens.web_searches;
}

export const TOKEN_COLUMNS = ["input", "cache read", "cache write", "output"];

/** Formats the counts for a table headed by `TOKEN_COLUMNS`. */
export function columnsOf({ input, cache_read, cache_write, cache_write_1h, output }: Tokens): string[] {
  return [input, cache_read, cache_write + cache_write_1h, output].map((count) => count.toLocaleString("en-US"));
}

/** A count from an API, which may be missing or null. */
export function countOf(value: unknown): number {
  return typeof value === "number" && Number.isFinite(value) && value > 0 ? value : 0;
}

/** As most APIs report use: the cached tokens are part of `input`, and those kept for an hour are part of `cacheWrite`. */
interface NestedCounts {
  readonly input: unknown;
  readonly output: unknown;
  readonly cacheRead?: unknown;
  readonly cacheWrite?: unknown;
  readonly cacheWriteHour?: unknown;
  readonly webSearches?: unknown;
}

export function tokensFrom(counts: NestedCounts): Tokens {
  const [read, written, hour] = [countOf(counts.cacheRead), countOf(counts.cacheWrite), countOf(counts.cacheWriteHour)];
  return {
    input: countOf(countOf(counts.input) - read - written),
    cache_read: read,
    cache_write: countOf(written - hour),
    cache_write_1h: hour,
    output: countOf(counts.output),
    web_searches: countOf(counts.webSearches),
  };
}

/** What one request to a model used. */
export interface TokenUsage {
  /** Identifies the request, however often it is read. */
  readonly id: string;
  readonly time: string;
  readonly model: string;
  readonly tokens: Tokens;
  /** The request ran in Claude's fast mode. */
  readonly fast?: boolean;
}
