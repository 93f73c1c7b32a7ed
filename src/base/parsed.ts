/** Why a piece of text could not be read. `offset` and `length` are within that text. */
export interface SyntaxFault {
  readonly message: string;
  readonly hint?: string;
  readonly offset?: number;
  readonly length?: number;
}

export type Parsed<T> = { readonly value: T; readonly fault?: undefined } | { readonly fault: SyntaxFault };
