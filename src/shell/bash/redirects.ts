import type { Redirect, Redirection } from "unbash";
import type { Effect, PathEffect, WrittenText } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { fetchEffect } from "../../programs/behaviours/network.ts";
import { isKnown, diskOverwriteEffects, pathIn, touchedPaths, pathEffects } from "../../programs/path-effects.ts";
import type { Argument } from "../../programs/program.ts";
import { expandHereDocument, expandWhole, expandWord } from "./expand.ts";
import { addPart } from "./data-flow.ts";
import { type Frame, readingFrom, UNKNOWN_WORD, withNewStream } from "./frame.ts";
import type { State } from "./state.ts";

const STEPS_PER_REDIRECT = 32;
/** Bash opens a connection for a path of this form. */
const SOCKET = /^\/dev\/(tcp|udp)\/([^/]+)\/([^/]+)$/;

function effectsOfOpening(operator: string, file: Argument, { cwd }: State, content: PathEffect["content"]): Effect[] {
  if (file.text.startsWith("/dev/") && SOCKET.test(file.text))
    return [fetchEffect(file.text.replace(SOCKET, "$1://$2:$3"))];
  const reads = operator.includes("<") ? pathEffects("read", cwd, [file]) : [];
  if (!operator.includes(">")) return reads;
  const writes = pathEffects("write", cwd, [file]).map((effect) => ({ ...effect, content }));
  return [...reads, ...writes, ...diskOverwriteEffects(cwd, [file])];
}

/** Joins the outputs of several commands. That of `echo` is recorded without its line break. */
function joinOutputs(outputs: readonly Argument[]): string {
  return outputs
    .map(({ text }, at) => (at === outputs.length - 1 || text.endsWith("\n") ? text : `${text}\n`))
    .join("");
}

function descriptorOf({ descriptor, operator }: Redirection): number | undefined {
  if (descriptor) return descriptor.type === "FileDescriptor" ? descriptor.value : undefined;
  return operator.startsWith("<") ? 0 : 1;
}

/** Records the file that a redirect opens, and returns `frame` with the redirect applied. */
function openFile(redirect: Redirect, state: State, outer: Frame, frame: Frame): Frame {
  const { operator, target } = redirect;
  const { collector, metered } = frame.interpreter;
  const descriptor = descriptorOf(redirect);
  const writer = withNewStream(frame, "stdout");
  const words = target ? expandWord(target, state, readingFrom(writer, outer)) : [];
  const files = operator.endsWith("&") ? words.filter(({ text }) => !/^\d*-?$/.test(text)) : words;
  const outputs: Argument[] = [];
  const written = (): WrittenText => ({ text: joinOutputs(outputs) || UNKNOWN, appends: operator.endsWith(">>") });
  const content = descriptor === 1 ? written : undefined;
  for (const effect of files.flatMap((file) => effectsOfOpening(operator, collector.counted(file), state, content))) {
    collector.add(effect);
    if (effect.kind === "path" && effect.access === "write") metered.noteWrite(effect);
  }

  const file = files.slice(0, 1).find(({ text }) => !text.startsWith("/dev/"));
  if (descriptor === 0) {
    const isFile = file !== undefined && isKnown(file.text);
    return {
      ...frame,
      input: file?.content ?? { ...UNKNOWN_WORD, isFile, files: () => touchedPaths(state.cwd, files) },
    };
  }
  if (descriptor !== 1) return frame;
  if (file && !file.content) writer.streams?.stdout.endIn("file");
  const outputFile = file && pathIn(state.cwd, file.text);
  return { ...(file ? writer : frame), outputs, outputFile, fillsSetting: undefined, readers: undefined };
}

/** Returns `frame` with the text of a here-document or a here-string as its input. */
function openText(redirect: Exclude<Redirection, Redirect>, state: State, outer: Frame, frame: Frame): Frame {
  const isDocument = redirect.type === "HereDoc";
  const node = isDocument ? redirect.body : redirect.target;
  const input = isDocument
    ? expandHereDocument(redirect, state, outer)
    : redirect.target && expandWhole(redirect.target, state, outer);
  const reader = withNewStream(frame, "stdin");
  // In a nested script, a here-document that never ends is more likely the shift operator of another language.
  if (reader.streams && node && !(isDocument && !redirect.closing && frame.wrappers.length > 0)) {
    const span = frame.locate(node.pos, node.end - Number(node.text.endsWith("\n")));
    const stream = reader.streams.stdin;
    addPart(
      span,
      isDocument ? { kind: "here-document", stream } : { kind: "printed", stream, value: input?.text ?? "" },
    );
  }
  return descriptorOf(redirect) === 0 ? { ...reader, input: input ?? UNKNOWN_WORD } : frame;
}

/** Records the effects of a command's redirects, and returns the frame in which the command runs. */
export function redirected(redirects: readonly Redirection[], state: State, outer: Frame): Frame {
  outer.interpreter.collector.spend(STEPS_PER_REDIRECT * redirects.length);
  return redirects.reduce(
    (frame, each) =>
      each.type === "Redirect" ? openFile(each, state, outer, frame) : openText(each, state, outer, frame),
    outer,
  );
}
