// Where a host records its runs, and how to read the tool calls in them.
import type { MessageFields } from "./protocol.ts";

/** A past tool call, under the name and with the input that the host gives its hook. */
export interface RecordedCall {
  /** The host's id for the call, which a resumed or forked run repeats. */
  readonly id?: string;
  readonly name: string;
  readonly input: unknown;
  /** The call's folder. If it is relative or absent, it starts at the folder in which the run began. */
  readonly cwd?: string;
  /** The git branch, where the host records it. */
  readonly branch?: string;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** A transcript is a file of JSON lines, and a record is one of them. */
export interface TranscriptLayout {
  /** The folders below which the host keeps the transcripts of all projects. */
  storeFolders(env: Environment, home: string): string[];
  /**
   * Whether a store's subfolder `name` can hold runs in or below `root`. If this is absent, every subfolder is read.
   */
  mayHoldProject?(name: string, root: string): boolean;
  /** Matches the path of a transcript within a store, written with `/`. */
  readonly filePattern: RegExp;
  /** The name of a file above the transcript that holds the run's folder, for a host whose records do not. */
  readonly folderFile?: string;
  /** Whether only this host writes such a record. */
  recognizes(record: MessageFields): boolean;
  /** The folder that the run was in, if this record says. */
  folderIn?(record: MessageFields): string | undefined;
  /** Makes a reader for the records of one file, in order. The reader throws on a malformed call. */
  createReader(): (record: MessageFields) => RecordedCall[];
}
