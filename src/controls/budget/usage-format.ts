import fs from "node:fs";
import path from "node:path";
import { isRecord } from "../../base/collections.ts";
import type { Tokens } from "./tokens.ts";

/** The fields of a value from a host's file. Empty unless it is an object. */
export function fieldsOf(value: unknown): Readonly<Record<string, unknown>> {
  return isRecord(value) ? value : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** What a reader remembers between the lines of a file. It is cached between hook calls. */
export interface ReaderState {
  model?: string;
  thread?: string;
  total?: Tokens;
  /** The file has a line for each request, so its running totals add nothing. */
  itemized?: boolean;
}

export interface UsageRecord {
  readonly id?: string;
  readonly model?: string;
  readonly tokens: Tokens;
  readonly fast?: boolean;
}

/** How one host records what its requests used. */
export interface UsageFormat {
  /** A line is parsed only if it holds one of these texts. */
  readonly usageMarkers: readonly string[];
  subagentFiles(transcript: string, conversation: string): string[];
  usageIn(line: Readonly<Record<string, unknown>>, state: ReaderState, conversation: string): readonly UsageRecord[];
}

/** The JSON-lines files in a folder, which may be absent, and below it. */
export function jsonLinesFilesIn(folder: string): string[] {
  if (!fs.existsSync(folder)) return [];
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".jsonl")).map((name) => path.join(folder, name));
}
