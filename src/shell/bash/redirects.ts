import type { Redirect, Redirection } from "unbash";
import type { Effect } from "../../ir/effect.ts";
import { fetching } from "../../programs/behaviours/network.ts";
import { isKnown, overwritingDisk, pathIn, pathsOf, touchedPaths, touching } from "../../programs/places.ts";
import type { Argument } from "../../programs/program.ts";
import { expandHereDocument, expandWhole, expandWord } from "./expand.ts";
import { type Frame, UNKNOWN_WORD } from "./frame.ts";
import type { State } from "./state.ts";

const STEPS_PER_REDIRECT = 32;
/** Bash opens a connection for a path of this form. */
const SOCKET = /^\/dev\/(tcp|udp)\/([^/]+)\/([^/]+)$/;

function effectsOfOpening(operator: string, file: Argument, { cwd }: State): Effect[] {
  if (file.text.startsWith("/dev/") && SOCKET.test(file.text))
    return [fetching(file.text.replace(SOCKET, "$1://$2:$3"))];
  return [
    ...(operator.includes("<") ? touching("read", cwd, [file]) : []),
    ...(operator.includes(">") ? [...touching("write", cwd, [file]), ...overwritingDisk(cwd, [file])] : []),
  ];
}

/** What a redirect gives the command that it belongs to. */
interface Stream {
  readonly input: Argument;
  /** Collects what is printed, where that becomes the whole of a file. */
  readonly outputs?: Argument[];
  readonly file?: string;
}

/** Records the file that a redirect opens. */
function open({ operator, target }: Redirect, state: State, frame: Frame): Stream {
  const { findings, machine } = frame.run;
  const words = target ? expandWord(target, state, frame) : [];
  const files = operator.endsWith("&") ? words.filter(({ text }) => !/^\d*-?$/.test(text)) : words;
  for (const effect of files.flatMap((file) => effectsOfOpening(operator, findings.counted(file), state)))
    findings.add(effect);
  const [file] = files;
  const isFile = file !== undefined && isKnown(file.text) && !file.text.startsWith("/dev/");
  const [outputs] = operator.includes(">") ? pathsOf(state.cwd, files).map((path) => machine.noteWrite(path)) : [];
  return {
    input: words[0]?.content ?? { ...UNKNOWN_WORD, isFile, files: () => touchedPaths(state.cwd, files) },
    outputs: operator === ">" ? outputs : undefined,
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
  outer.run.findings.spend(STEPS_PER_REDIRECT * redirects.length);
  let frame = outer;
  for (const redirect of redirects) {
    const { input, outputs, file } = streamOf(redirect, state, outer);
    const descriptor = descriptorOf(redirect);
    if (descriptor === 0) frame = { ...frame, input };
    if (descriptor === 1) frame = { ...frame, outputs, outputFile: file };
  }
  return frame;
}
