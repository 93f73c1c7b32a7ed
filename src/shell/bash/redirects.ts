import type { Redirect, Redirection } from "unbash";
import type { Effect, PathEffect, WrittenText } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { fetchEffect } from "../../programs/behaviours/network.ts";
import { isKnown, diskOverwriteEffects, pathIn, touchedPaths, pathEffects } from "../../programs/path-effects.ts";
import type { Argument } from "../../programs/program.ts";
import { expandHereDocument, expandWhole, expandWord } from "./expand.ts";
import { type Frame, UNKNOWN_WORD } from "./frame.ts";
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

/** What a redirect gives the command that it belongs to. */
interface Stream {
  readonly input: Argument;
  /** Collects the command's output, which the redirect writes. */
  readonly outputs?: Argument[];
  readonly file?: string;
}

/** Records the file that a redirect opens. */
function open(redirect: Redirect, state: State, frame: Frame): Stream {
  const { operator, target } = redirect;
  const { collector, metered } = frame.interpreter;
  const words = target ? expandWord(target, state, frame) : [];
  const files = operator.endsWith("&") ? words.filter(({ text }) => !/^\d*-?$/.test(text)) : words;
  const outputs: Argument[] = [];
  const content = (): WrittenText => ({ text: joinOutputs(outputs) || UNKNOWN, appends: operator.endsWith(">>") });
  for (const file of files) {
    for (const effect of effectsOfOpening(
      operator,
      collector.counted(file),
      state,
      descriptorOf(redirect) === 1 ? content : undefined,
    )) {
      collector.add(effect);
      if (effect.kind === "path" && effect.access === "write") metered.noteWrite(effect);
    }
  }
  const [file] = files;
  const isFile = file !== undefined && isKnown(file.text) && !file.text.startsWith("/dev/");
  return {
    input: words[0]?.content ?? { ...UNKNOWN_WORD, isFile, files: () => touchedPaths(state.cwd, files) },
    outputs,
    file: isFile ? pathIn(state.cwd, file.text) : undefined,
  };
}

function streamOf(redirect: Redirection, state: State, frame: Frame): Stream {
  switch (redirect.type) {
    case "HereDoc":
      return { input: expandHereDocument(redirect, state, frame) };
    case "HereString":
      return { input: redirect.target ? expandWhole(redirect.target, state, frame) : UNKNOWN_WORD };
    case "Redirect":
      return open(redirect, state, frame);
  }
}

function descriptorOf({ descriptor, operator }: Redirection): number | undefined {
  if (descriptor) return descriptor.type === "FileDescriptor" ? descriptor.value : undefined;
  return operator.startsWith("<") ? 0 : 1;
}

/** Records what the redirects touch, and gives the frame of the command that they belong to. */
export function redirected(redirects: readonly Redirection[], state: State, outer: Frame): Frame {
  outer.interpreter.collector.spend(STEPS_PER_REDIRECT * redirects.length);
  let frame = outer;
  for (const redirect of redirects) {
    const { input, outputs, file } = streamOf(redirect, state, outer);
    const descriptor = descriptorOf(redirect);
    if (descriptor === 0) frame = { ...frame, input };
    if (descriptor === 1) frame = { ...frame, outputs, outputFile: file };
  }
  return frame;
}
