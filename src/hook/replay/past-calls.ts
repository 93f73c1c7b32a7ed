// Streams the tool calls in transcripts as the events that the hook would have been sent.
import { createHash } from "node:crypto";
import { HOSTS } from "../../../targets/index.ts";
import { resolvePath } from "../../base/paths.ts";
import { linesOf, parseRecord } from "../../controls/store/journal.ts";
import { attempt, nativePath, portablePath } from "../../io/files.ts";
import type { BeforeTool } from "../../host/events.ts";
import type { RecordedCall } from "../../host/transcript.ts";
import { readCall } from "../read-event.ts";
import type { Transcript } from "./transcripts.ts";

export interface PastCall extends BeforeTool {
  readonly branch?: string;
}

function eventOf({ id, name, input, cwd = ".", branch }: RecordedCall, transcript: Transcript, root: string): PastCall {
  const { host, folder = root } = transcript;
  return {
    kind: "before_tool",
    host,
    conversation: "",
    cwd: nativePath(resolvePath(portablePath(folder), cwd)),
    branch,
    call: readCall(HOSTS[host], { tool_use_id: id, tool_name: name, tool_input: input }),
  };
}

/**
 * A key that every copy of one call shares. The id alone is not enough, since some providers number each run's calls
 * from 0.
 */
function fingerprintOf({ id, name, input }: RecordedCall): string {
  return createHash("sha256")
    .update(JSON.stringify([id, name, input]))
    .digest()
    .toString("latin1", 0, 12);
}

/**
 * Gives each call once, however many resumed runs repeat it, and keeps only its fingerprint.
 * `onUnreadable` is called for each line that is no JSON object, or that holds a malformed call.
 */
export function* pastCalls(
  transcripts: readonly Transcript[],
  root: string,
  onUnreadable: () => void,
): Generator<PastCall> {
  const seen = new Set<string>();
  const isNew = (call: RecordedCall): boolean =>
    call.id === undefined || seen.size < seen.add(fingerprintOf(call)).size;

  for (const transcript of transcripts) {
    const read = transcript.format.createReader();
    for (const line of linesOf(transcript.file)) {
      const record = parseRecord(line);
      const calls = record && attempt(() => read(record).filter(isNew));
      const events = calls?.map((call) => attempt(() => eventOf(call, transcript, root)));
      if (!events || events.includes(undefined)) onUnreadable();
      yield* events?.filter((event) => event !== undefined) ?? [];
    }
  }
}
