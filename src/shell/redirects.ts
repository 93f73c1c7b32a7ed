import type { Redirect, Redirection } from "unbash";
import { overwritingDisk, touching } from "../programs/places.ts";
import type { Argument } from "../programs/program.ts";
import { expandHereDocument, expandWhole, expandWord } from "./expand.ts";
import { type Frame, substitute, UNKNOWN_WORD } from "./frame.ts";
import type { State } from "./state.ts";

/** Records the file that a redirect opens, and gives what could be read from it. */
function open({ operator, target }: Redirect, state: State, frame: Frame): Argument {
  if (!target) return UNKNOWN_WORD;
  const [part, another] = target.parts ?? [];
  if (part?.type === "ProcessSubstitution" && !another) return substitute(part, state, frame);

  const words = expandWord(target, state, frame);
  const files = operator.endsWith("&") ? words.filter(({ text }) => !/^\d*-?$/.test(text)) : words;
  const reads = operator.includes("<") ? touching("read", state.cwd, files) : [];
  const writes = operator.includes(">")
    ? [...touching("write", state.cwd, files), ...overwritingDisk(state.cwd, files)]
    : [];
  for (const effect of [...reads, ...writes]) frame.run.findings.add(effect);
  return UNKNOWN_WORD;
}

function contentOf(redirect: Redirection, state: State, frame: Frame): Argument {
  switch (redirect.type) {
    case "HereDoc":
      return expandHereDocument(redirect, state, frame);
    case "HereString":
      return redirect.target ? expandWhole(redirect.target, state, frame) : UNKNOWN_WORD;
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
  let frame = outer;
  for (const redirect of redirects) {
    const content = contentOf(redirect, state, outer);
    const descriptor = descriptorOf(redirect);
    if (descriptor === 0) frame = { ...frame, input: content };
    if (descriptor === 1) frame = { ...frame, outputs: undefined };
  }
  return frame;
}
