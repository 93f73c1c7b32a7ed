export const EXIT = { ok: 0, invalid: 1, badArguments: 2, blocked: 3, cannotAnswer: 4, needsApproval: 5 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/**
 * An error that stops a command and that the user can fix. An error at a position in a source file is a `Diagnostic`.
 */
export class UserError extends Error {
  override readonly name = "UserError";

  constructor(
    readonly code: string,
    message: string,
    readonly exit: ExitCode = EXIT.invalid,
  ) {
    super(message);
  }
}

export function badArguments(message: string): UserError {
  return new UserError("bad_arguments", message, EXIT.badArguments);
}

/** Tests the name instead of `instanceof`, because each lazily loaded bundle has its own copy of the class. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === "UserError";
}

/** Runs `work`, and puts `prefix` before the message of a `UserError` that it throws. */
export function withErrorPrefix<T>(prefix: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isUserError(error) ? new UserError(error.code, `${prefix}: ${error.message}`, error.exit) : error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Why a piece of text could not be read. `offset` and `length` are within that text. */
export interface ParseError {
  readonly message: string;
  readonly hint?: string;
  readonly offset?: number;
  readonly length?: number;
}

export type Parsed<T> = { readonly value: T; readonly error?: undefined } | { readonly error: ParseError };
