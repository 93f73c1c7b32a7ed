// Finds transcripts, and tells which host wrote each.
import fs from "node:fs";
import path from "node:path";
import type { TranscriptFormat } from "../../../targets/host.ts";
import { HOSTS } from "../../../targets/index.ts";
import { unique, uniqueBy } from "../../base/collections.ts";
import { messageOf, UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { pathWithin } from "../../base/paths.ts";
import { joined, quoted } from "../../base/text.ts";
import { linesOf, parseRecord } from "../../controls/store/journal.ts";
import type { MessageFields } from "../../host/protocol.ts";
import { attempt, portablePath } from "../../io/files.ts";
import { findUp, homeFolder } from "../../io/locations.ts";
import { POLICY_DOCUMENT } from "../../ir/files.ts";
import type { HostName } from "../../ir/settings.ts";

/** A file is a transcript only if a record within this range is recognized. */
const HEAD = { from: 0, to: LIMITS.hookMessageBytes };

/** A host whose transcripts we can read. */
interface TranscriptSource {
  readonly host: HostName;
  readonly format: TranscriptFormat;
}

export interface Transcript extends TranscriptSource {
  readonly file: string;
  /** Where the run began, if that is recorded. */
  readonly folder?: string;
}

export interface TranscriptSearch {
  readonly transcripts: readonly Transcript[];
  /** The folders that were searched. Empty where the transcripts were named. */
  readonly searched: readonly string[];
  /** Files in those folders that may be transcripts of this project, and cannot be read. */
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
}

function firstInHead<T>(file: string, pick: (record: MessageFields) => T | undefined): T | undefined {
  for (const line of linesOf(file, HEAD)) {
    const record = parseRecord(line);
    const picked = record && pick(record);
    if (picked !== undefined) return picked;
  }
  return undefined;
}

function transcriptSources(): TranscriptSource[] {
  return Object.values(HOSTS).flatMap(({ name, transcript }) =>
    transcript ? { host: name, format: transcript() } : [],
  );
}

function startFolderOf(file: string, format: TranscriptFormat): string | undefined {
  if (format.folderFile === undefined) return firstInHead(file, (record) => format.folderIn?.(record));
  const holder = findUp(format.folderFile, path.dirname(file));
  return holder && fs.readFileSync(path.join(holder, format.folderFile), "utf8").trim();
}

function withSubagents(file: string, { host, format }: TranscriptSource): Transcript[] {
  const conversation = firstInHead(file, ({ sessionId }) => (typeof sessionId === "string" ? sessionId : undefined));
  const subagents = format.subagentFiles(file, conversation ?? path.basename(file, ".jsonl"));
  return [file, ...subagents].map((each) => ({ file: each, host, format, folder: startFolderOf(each, format) }));
}

/** The transcripts that a person named, each with those of its subagents. */
export function namedTranscripts(typed: readonly string[], cwd: string): TranscriptSearch {
  const sources = transcriptSources();
  const transcripts = typed.flatMap((name) => {
    const file = path.resolve(cwd, name);
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) throw new UserError("no_such_file", `there is no file ${quoted(name)}`);
    if (!stats.isFile()) throw new UserError("not_a_transcript", `${quoted(name)} is not a file; name each transcript`);
    // A run that has only just begun has written nothing yet.
    if (stats.size === 0) return [];
    const source = firstInHead(file, (record) => sources.find(({ format }) => format.recognizes(record)));
    if (source) return withSubagents(file, source);
    const titles = sources.map(({ host }) => HOSTS[host].title).toSorted();
    const expected = `a transcript of ${joined(titles, "or")}, which is uncompressed JSON lines`;
    throw new UserError("not_a_transcript", `${quoted(name)} is not ${expected}`);
  });
  return { transcripts: uniqueBy(transcripts, ({ file }) => file), searched: [], skipped: [] };
}

function filesInStore(store: string, format: TranscriptFormat, roots: readonly string[]): string[] {
  const isWanted = (name: string): boolean => roots.some((root) => format.mayHoldProject?.(name, root) ?? true);
  const below = (name: string): string[] =>
    (attempt(() => fs.readdirSync(path.join(store, name), { recursive: true, encoding: "utf8" })) ?? []).map((each) =>
      path.join(name, each),
    );
  return (fs.existsSync(store) ? fs.readdirSync(store) : [])
    .filter(isWanted)
    .flatMap((name) => [name, ...below(name)])
    .filter((name) => format.filePattern.test(name.replaceAll(path.sep, "/")))
    .toSorted()
    .map((name) => path.join(store, name));
}

/** A folder with a policy.yaml of its own is another project. */
function isInProject(folder: string, root: string): boolean {
  const isWithin = (outer: string, inner: string): boolean =>
    pathWithin(portablePath(outer), portablePath(inner)) !== undefined;
  return isWithin(root, folder) && isWithin(findUp(POLICY_DOCUMENT, folder) ?? root, root);
}

/** The transcripts, in each host's own folders, of the runs that began in the project at `root`. */
export function projectTranscripts(root: string): TranscriptSearch {
  const roots = unique([root, fs.realpathSync(root)]);
  const stores = transcriptSources().flatMap((source) =>
    source.format.storeFolders(process.env, homeFolder()).map((store) => ({ ...source, store: path.resolve(store) })),
  );
  const transcripts: Transcript[] = [];
  const skipped: TranscriptSearch["skipped"][number][] = [];
  for (const { host, format, store } of stores) {
    for (const file of filesInStore(store, format, roots)) {
      try {
        const folder = startFolderOf(file, format);
        const isOurs = folder !== undefined && roots.some((each) => isInProject(folder, each));
        if (file.endsWith(".jsonl")) {
          if (isOurs) transcripts.push({ file, host, format, folder });
        } else if (isOurs || folder === undefined) skipped.push({ file, reason: "it is not uncompressed JSON lines" });
      } catch (error) {
        skipped.push({ file, reason: messageOf(error) });
      }
    }
  }
  return { transcripts, searched: stores.map(({ store }) => store), skipped };
}
