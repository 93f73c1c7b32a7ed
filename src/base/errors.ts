export const EXIT = { ok: 0, invalid: 1, badArguments: 2, blocked: 3, cannotAnswer: 4, needsApproval: 5 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Something that stops a command and that the user can mend. A fault at a place in a source is a Diagnostic instead. */
export class UserError extends Error {
  override readonly name = "Failure";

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

/** Goes by name, since each lazily loaded bundle has its own copy of the class. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === "Failure";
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
