// A construct that instruction files often ban. An entry gives what the sentence leaves out: the language,
// and a pattern that does not match a harmless use of the same word.

export interface Construct {
  /** The ways to write it in backticks, separated by commas, without arguments or comment markers. */
  readonly code: string;
  /** Its English names, in the notation of `phrasesIn`. They stand for the first spelling in `code`. */
  readonly english?: string;
  /** Absent if it occurs in every language. */
  readonly files?: readonly string[];
  /** Files that need it: a framework requires it there, or they wrap it for the rest of the code. */
  readonly except?: readonly string[];
  /** Word stems for the exceptions that `except` already makes: "no default exports, except for pages". */
  readonly exceptions?: string;
  /** An RE2 pattern for all its spellings. Without one, each spelling is matched as it is written. */
  readonly regex?: string;
  readonly where?: "comments" | "anywhere";
  /** Word stems for its main purposes, which do not narrow a ban: "Never use `print` for logging". */
  readonly purposes?: string;
  /** It is often banned in one part of a project only. */
  readonly isLocal?: true;
  /** It occurs in prose too, so a ban may be about the agent's replies unless it speaks of code. */
  readonly isInProse?: true;
  /** Its name is a common word, which means the construct only where the sentence or its heading matches this. */
  readonly nearby?: RegExp;
}

export const CONFIGURATION = ["env.*", "config.*", "settings.*", "*.config.*", "config/"];

export const LOGGING = "log debug output print diagnos";
export const TYPING = "typ annot hint signat variab param";
export const WAITING = "wait tim delay sync race flak";
export const SILENCING =
  "suppress silenc bypass ignor hid fix skip work get around mak satisf err warn type lint escape shortcut overrid";

/** A call of a global function, and not of a method with its name. */
export const call = (name: string): string => String.raw`(?:^|[^.\w$])${name}\(`;

export function suppression(code: string, files: readonly string[]): Construct {
  return { code, files, where: "comments", purposes: SILENCING };
}
