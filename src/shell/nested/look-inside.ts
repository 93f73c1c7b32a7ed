// Follows a command into the script file, the task or the inline code that it runs.
import { once } from "../../base/collections.ts";
import { LIMITS } from "../../base/limits.ts";
import { baseName, pathWithin } from "../../base/paths.ts";
import { clipped, oneLine, quoted } from "../../base/text.ts";
import type { EffectOrigin } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { pathIn } from "../../programs/path-effects.ts";
import type { CodeStep, FileStep, ProgramCall, ProgramStep, ScriptStep, TaskStep } from "../../programs/program.ts";
import { finder } from "../pieces.ts";
import type { ScriptContext } from "../script-context.ts";
import { stepsOfCode } from "./inline-code.ts";
import type { ScriptFiles } from "./script-files.ts";
import { isShellScript, type Task } from "./tasks/task.ts";
import { tasksOf } from "./tasks/tasks.lazy.ts";

interface Visit {
  readonly call: ProgramCall;
  readonly context: ScriptContext;
  readonly files: ScriptFiles;
  /** The origin of the command that runs the script. */
  readonly caller: EffectOrigin;
  readonly record: (steps: readonly ProgramStep[]) => void;
}

function shownFile(file: string, { call }: Visit): string {
  return pathWithin(call.system.root, file) ?? file;
}

function taskStep({ file, cwd, lines }: Task, visit: Visit): ScriptStep {
  const { caller, files } = visit;
  const statusOf = files.statusOfLines(new Set(lines.flatMap(({ sources }) => sources.map((source) => source.file))));
  const find = finder(
    lines.map(({ text }, index) => ({ text, index })),
    1,
  );
  const originAt = (start: number, end: number): EffectOrigin => {
    const own = once(() => lines.slice(find(start)[0]?.index, (find(end - 1)[0]?.index ?? 0) + 1));
    return {
      // A package script that only leads on to another file is named well enough by the command that runs it.
      via: () => [
        ...caller.via().filter((step, at) => at === 0 || !/package\.json:\d+$/.test(step)),
        `${shownFile(file, visit)}:${own()[0]?.number}`,
      ],
      status: once(() => {
        const status = statusOf(own().flatMap(({ sources }) => sources));
        return caller.status() === "ignored" ? "ignored" : status;
      }),
    };
  };
  const script = lines.map(({ text }) => text).join("\n");
  return { kind: "script", words: [{ text: script }], cwd: { path: cwd, known: true }, originAt };
}

function visitFile({ file: word, needsShebang, ...shell }: FileStep, visit: Visit): void {
  const { call, files, record } = visit;
  const file = pathIn(call.cwd, word.text);
  const text = file === undefined || /\.exe$/i.test(file) ? undefined : files.read(file);
  if (file === undefined || text === undefined) return;
  if (text === UNKNOWN) return record([{ kind: "unresolved", cause: `${quoted(word.text)} is larger than 1 MB` }]);
  const language = /\.ps1$/i.test(file) ? "powershell" : /\.(?:bat|cmd)$/i.test(file) ? "cmd" : undefined;
  if (needsShebang && !language && !isShellScript(text)) {
    const code = /^#!.*\bpython/.test(text) ? "python" : /^#!.*\bnode\b/.test(text) && "javascript";
    return record(code ? [{ kind: "code", language: code, file: word }] : []);
  }
  visit.context.collector.allowFor(text);
  const lines = text
    .replace(/^\ufeff/, "")
    .split(/\r?\n/)
    .map((line, at) => ({ text: line, number: at + 1, sources: [{ file, text: line }] }));
  record([
    {
      ...shell,
      ...taskStep({ file, cwd: call.cwd.path, lines }, visit),
      cwd: undefined,
      name: { text: word.text },
      language,
    },
  ]);
}

function visitTask(step: TaskStep, visit: Visit): void {
  const { call, context, files, record } = visit;
  if (!call.cwd.known) return record([{ kind: "unresolved", cause: "the folder is known only when the script runs" }]);
  const reader = {
    read: (file: string) => files.read(file),
    namesIn: (folder: string) => call.system.namesIn(folder),
    spend: call.spend,
  };
  for (const task of tasksOf(step, call.cwd.path, reader)) {
    const script = taskStep(task, visit);
    context.collector.allowFor(script.words[0]?.text ?? "");
    record([{ ...script, detached: true, parameters: [] }]);
  }
}

/** A file of code is part of the project, and is read only if this call has written it. */
function visitCode({ language, code, file }: CodeStep, { call, context, files, record }: Visit): void {
  const path = file && pathIn(call.cwd, file.text);
  const text = path === undefined ? code : files.writtenText(path)?.text;
  if (text === undefined) return;
  context.collector.allowFor(text);
  call.spend(8 * text.length);
  record(stepsOfCode(language, text.replaceAll("\r\n", "\n"), call));
}

/** Passes the steps inside a script to `record`. Their effects get an origin. */
export function lookInside(
  step: FileStep | TaskStep | CodeStep,
  call: ProgramCall,
  context: ScriptContext,
  record: Visit["record"],
): void {
  const { collector, files, running } = context;
  if (!files) return;
  const words = call.argv.map(({ text }) => text);
  const key = JSON.stringify([step.kind, call.cwd.path, words]);
  // A script that runs itself with the same words has no further effects.
  if (running.includes(key) && step.kind !== "code") return;
  const shown = (): string => (step.kind === "code" ? baseName(words[0] ?? "") : words.slice(0, 8).join(" "));
  const caller: EffectOrigin = collector.origin ?? {
    via: () => [clipped(oneLine(shown().replaceAll(UNKNOWN, "…")), 60)],
    status: () => "new",
  };
  const visit = { call, context, files: files(), caller, record };
  running.push(key);
  collector.inScript(caller, () => {
    if (running.length > LIMITS.scriptNesting) {
      record([{ kind: "unresolved", cause: `scripts are nested more than ${LIMITS.scriptNesting} deep` }]);
    } else if (step.kind === "file") visitFile(step, visit);
    else if (step.kind === "task") visitTask(step, visit);
    else visitCode(step, visit);
  });
  running.pop();
}
