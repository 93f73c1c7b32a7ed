/** An installed pack, as packs.lock records it. */
export interface Pin {
  readonly name: string;
  readonly version?: string;
  /** `owner/repo`, a git URL, or a path from the project. */
  readonly source: string;
  readonly ref?: string;
  /** Absent for a folder that was copied as it stood. */
  readonly commit?: string;
  /** Its folder in the project. */
  readonly path: string;
  /** A digest of the names and the meaning of the pack's policy files. */
  readonly digest: string;
}
