// Follows the literal text of a script through pipes and redirects, to tell a file's content from a command.
// The walker does this only for the audit log, which shows every command, and no file's content or variable's value.
import { baseName } from "../../base/paths.ts";
import type { ScriptSpan } from "../../ir/effect.ts";
import { shell } from "../../programs/behaviours/shells.ts";
import { entryIn } from "../../programs/lookup.ts";
import type { Argument, Locate, ScriptStep } from "../../programs/program.ts";
import { SHELLS } from "../../programs/table/shells.ts";
import type { RecordedCommand } from "../command.ts";
import { type ContentWord, findContentWords } from "./content-words.lazy.ts";

/** Where text ends up. If it reaches several sinks, the later one in this list counts. */
const SINKS = ["terminal", "variable", "file", "shell"] as const;

export class Stream {
  sink: (typeof SINKS)[number] = "terminal";
  private readonly sources: Stream[] = [];

  /** Sets the sink of this stream, and of every stream that feeds it. */
  endIn(sink: Stream["sink"]): void {
    const pending: Stream[] = [this];
    for (const stream of pending) {
      if (SINKS.indexOf(sink) <= SINKS.indexOf(stream.sink)) continue;
      stream.sink = sink;
      for (const source of stream.sources) pending.push(source);
    }
  }

  feed(target: Stream): void {
    target.sources.push(this);
    this.endIn(target.sink);
  }
}

export type ScriptPart =
  | { readonly kind: "printed"; readonly stream: Stream; readonly value: string }
  | { readonly kind: "here-document"; readonly stream: Stream }
  | { readonly kind: "edit"; readonly stream: Stream; readonly shown: string }
  | { readonly kind: "value"; readonly value: string; readonly shown: string }
  | { readonly kind: "substitution" }
  | { readonly kind: "patch"; readonly text: string }
  | { readonly kind: "code"; readonly text: string }
  | { readonly kind: "powershell"; readonly text: string }
  | { readonly kind: "script"; readonly script: ScriptOutline };

/** A script and the parts of it that hold data or further commands. Spans are offsets into `text`. */
export interface ScriptOutline {
  readonly text: string;
  readonly parts: (ScriptPart & ScriptSpan)[];
  /** False if the script has a syntax error or exceeds a limit, so that `parts` is incomplete. */
  isComplete: boolean;
}

/** The streams of one command. `words` takes the output of the substitutions in its words. */
export type Streams = Readonly<Record<"stdin" | "stdout" | "words", Stream>>;

type OutlineSpan = ScriptSpan & { readonly outline?: ScriptOutline };

/** Marks each span with its outline, to which `addPart` adds. */
export function outlineLocator(outline: ScriptOutline, locate: Locate): Locate {
  return (start, end): OutlineSpan | undefined => {
    const span = locate(start, end);
    return span && { ...span, outline };
  };
}

export function addPart(span: OutlineSpan | undefined, part: ScriptPart): void {
  span?.outline?.parts.push({ ...span, ...part });
}

/** A script in one word with no substitution gets its own outline, since the word's quotes may change within it. */
export function nestedLocator(words: readonly Argument[], isComplete: boolean, locate: Locate): Locate {
  const span: OutlineSpan | undefined = words.length === 1 ? words[0]?.span?.() : undefined;
  const substitution = span?.outline?.parts.findLast(({ kind }) => kind === "substitution");
  if (span?.quotings.length !== 0 || (substitution?.start ?? -1) >= span.start) return trimmingLocator(locate);
  const script = { text: words[0]?.text ?? "", parts: [], isComplete };
  addPart(span, { kind: "script", script });
  return outlineLocator(script, (start, end) => ({ start, end, quotings: [] }));
}

/** Leaves out any expansion at either end of a range, which `locate` could not find. */
function trimmingLocator(locate: Locate): Locate {
  return (start, end) => {
    while (start < end && !locate(start, start + 1)) start += 1;
    while (start < end && !locate(end - 1, end)) end -= 1;
    const [first, last] = start < end ? [locate(start, start + 1), locate(end - 1, end)] : [];
    return first && last && { ...first, end: last.end };
  };
}

const CONTENT_KEYWORDS = ["echo", "printf", "<<", "patch", "write", "appendfile", "pwsh", "powershell"];

/** A quick test: a script for which it is false holds no file's content. */
export function mayHoldContent(script: string): boolean {
  const text = script.toLowerCase();
  return CONTENT_KEYWORDS.some((keyword) => text.includes(keyword));
}

/** `A=`, `a.b[0]+=`, `-eA=`, a variable in a URL, or a program whose filter may assign. */
const ASSIGNS = /(?<![\w./?&[\]-])(?:-[a-z]{0,3}[eDE])?[A-Za-z_][\w.[\]]*\+?=|&[A-Z_]+=|[jy]q\b/;

/** A quick test: a script for which it is false has no assignment, and no word that `contentWords` would find. */
export function mayHoldValues(script: string): boolean {
  if (script.includes("=") && ASSIGNS.test(script)) return true;
  if (["setx", "setenv", "set-environment"].some((word) => script.includes(word))) return true;
  // Agents read files with `sed -n 1,20p`, which edits nothing.
  const namesEditor = script.includes("sed") || script.includes("perl") || script.includes("sd ");
  return namesEditor && /\b(?:g?sed|perl|sd)(?:\.exe)? (?!-n ["']?[\d,$]+p["']?(?! +-)(?:\s|$))/.test(script);
}

/** The words of a command that hold content. The code that finds them loads only if there may be one. */
export function contentWords(argv: readonly string[]): ContentWord[] {
  return mayHoldValues(argv.join(" ")) ? findContentWords(argv) : [];
}

/** A shell counts as any word, since it may follow `docker exec -i web`. */
function startsRemoteShell({ invocation: { program, argv } }: RecordedCommand): boolean {
  const isShell = (word: string): boolean => entryIn(SHELLS(), baseName(word))?.program.does === shell;
  return program === "ssh" || program === "at" || argv.slice(1).some(isShell);
}

const STORES_INPUT = ["read", "mapfile", "readarray"];

/** Connects the streams of a command. Returns what may be a script though it has no effects here, as after `ssh HOST`. */
export function connectStreams(command: RecordedCommand, { stdin, stdout, words }: Streams): ScriptStep[] {
  const { invocation, call, steps } = command;
  const args = call.argv.slice(1);
  if (invocation.program === "printf" && call.has("-v")) {
    for (const { span, text } of call.operands) addPart(span?.(), { kind: "value", value: text, shown: "…" });
    return [];
  }
  if (STORES_INPUT.includes(invocation.program)) {
    stdin.endIn("variable");
    return [];
  }
  if (invocation.program === "echo" || invocation.program === "printf") {
    words.feed(stdout);
    for (const { span, wholeWord = span, text } of args)
      addPart(wholeWord?.(), { kind: "printed", stream: stdout, value: text });
    return [];
  }
  stdin.feed(stdout);
  for (const { index, shown, value } of contentWords(call.argv.map(({ text }) => text))) {
    const span = call.argv[index]?.span?.();
    addPart(span, value === undefined ? { kind: "edit", stream: stdout, shown } : { kind: "value", value, shown });
  }
  const isPatch = invocation.program === "apply_patch" || invocation.program === "applypatch";
  if (isPatch) for (const { span, text } of args) addPart(span?.(), { kind: "patch", text });
  if (isPatch || invocation.program === "tee" || invocation.program === "dd") {
    stdin.endIn("file");
    return [];
  }

  const code = steps.flatMap((step) => (step.kind === "code" && step.code) || []);
  for (const { span, text } of args) if (code.includes(text)) addPart(span?.(), { kind: "code", text });

  // The outline does not follow a remote step, so its words are searched for scripts below.
  const nested = steps
    .filter((step) => step.kind === "command" || step.kind === "script")
    .filter(({ remote }) => !remote);
  const isRemote = nested.length === 0 && startsRemoteShell(command);
  if (isRemote || nested.some(({ kind }) => kind === "script")) words.endIn("shell");
  if (nested.some((step) => step.detached ?? (step.kind === "script" && step.consumesInput && !step.language)))
    stdin.endIn("shell");
  if (nested.length > 0) return [];
  const scripts = args.filter(({ text }) => text.includes(" ") && (isRemote || mayHoldContent(text)));
  if (!isRemote || scripts.length > 0) return scripts.map((word) => ({ kind: "script", words: [word] }));
  stdin.endIn("shell");
  return call.input ? [{ kind: "script", words: [call.input], consumesInput: true }] : [];
}
