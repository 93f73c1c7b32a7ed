// Walks the control flow of a script. Every branch is walked, but for those that `branches.ts` rules out.

import type { AndOr, Case, CompoundList, For, If, Pipeline, Select, Statement, SyntaxNode } from "unbash";
import { isKnown } from "../../programs/path-effects.ts";
import { possibleItems, truthOf } from "./branches.ts";
import { expandWord } from "./expand.ts";
import {
  nonDeciding,
  followSubstitutions,
  type Frame,
  outputOf,
  readingFrom,
  someNode,
  UNKNOWN_WORD,
  withNewStream,
} from "./frame.ts";
import { fileShownMissing, MAX_READERS } from "./limited-access.ts";
import { joinStates, splitFor, statesToFollow } from "./merge.ts";
import { valueOf } from "./word-parts.ts";
import { redirected } from "./redirects.ts";
import { defineFunction, runSimpleCommand } from "./simple-command.ts";
import { type State, type ShellValue, withVariable } from "./state.ts";

type States = readonly State[];

const STEPS_PER_NODE = 4;

/** Under `set -e`, a statement that fails ends the script, unless it is a list. */
function endsOnFailure({ command }: Statement, states: States): boolean {
  return command.type !== "AndOr" && states.every(({ errexit }) => errexit);
}

/** The status that an `exit` is given, without double quotes. Undefined for any other node. */
function exitStatus(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "Command" || node.name?.text !== "exit") return undefined;
  return node.args[0]?.text.replaceAll('"', "") ?? "$?";
}

/** `a || exit 1`. */
function exitsOnFailure(node: SyntaxNode): boolean {
  const status = node.type === "AndOr" && node.operators.at(-1) === "||" && exitStatus(node.commands.at(-1));
  return status ? status === "$?" || /^[1-9]\d?$/.test(status) : false;
}

/** For statements that end in `rc=$?; …; exit $rc`: the index of the assignment, and its value. */
function savedStatus(statements: readonly Statement[]): { at: number; value: string } | undefined {
  const status = statements.at(-1)?.background ? undefined : exitStatus(statements.at(-1)?.command);
  const name = status && /^\$\{?(\w+)\}?$/.exec(status)?.[1];
  if (!name) return undefined;
  // The status is lost if the variable changes again, or if the script may end in another way.
  const losesStatus = (node: SyntaxNode): boolean =>
    node.type === "Assignment"
      ? node.name === name
      : node.type === "Word" && [name, "exit", "return", "exec", "eval", "set", "trap"].includes(node.text);
  const at = statements.slice(0, -1).findLastIndex((statement) => someNode(statement, losesStatus));
  const { command, background } = statements[at] ?? {};
  const [saved, another] = command?.type === "Command" && !command.name && !background ? command.prefix : [];
  return saved?.type === "Assignment" && saved.value.type === "Word" && !another && !saved.append && !saved.index
    ? { at, value: saved.value.text.replaceAll('"', "") }
    : undefined;
}

/** Whether a status is that of a pipeline's first command. In zsh, which agents use on macOS, the word is empty. */
function isFirstInPipeline(status: string | undefined, { interpreter }: Frame): boolean {
  return status === "${PIPESTATUS[0]}" && !interpreter.metered.system.variable("SHELL")?.endsWith("zsh");
}

function succeeded(states: States): States {
  return states.filter(({ hasFailed }) => !hasFailed);
}

/** Clears `hasFailed`, for a command that runs whether or not the previous one failed. */
function resumed(states: States): States {
  return states.map((state) => (state.hasFailed ? { ...state, hasFailed: undefined } : state));
}

function walkStatements(statements: readonly Statement[], start: States, frame: Frame): States {
  const saved = frame.decidesExit ? savedStatus(statements) : undefined;
  return statements.reduce((left, statement, at) => {
    const states = statesToFollow(resumed(left), frame.interpreter.collector);
    if (statement.background) {
      walk(statement.command, states, nonDeciding(frame));
      return states;
    }
    const next = statements[at + 1];
    // Under `set -e` the statements in between decide too, though they run after a saved failure. A commit may be one.
    const isSaved = saved?.at === at + 1 && states.every(({ errexit }) => !errexit);
    // The script exits with this word, which is expanded straight after this statement.
    const status = isSaved ? saved.value : next?.background ? undefined : exitStatus(next?.command);
    const isGuarded = exitsOnFailure(statement.command) || status === "$?";
    const decides = !next || isGuarded || (frame.honoursErrexit && endsOnFailure(statement, states));
    const inner = decides ? frame : nonDeciding(frame);
    const firstDecides = frame.decidesExit && statement.command.type === "Pipeline" && isFirstInPipeline(status, frame);
    const after = walk(
      statement.command,
      states,
      firstDecides ? { ...inner, decidingNode: statement.command.commands[0] } : inner,
    );
    return frame.honoursErrexit && endsOnFailure(statement, states) ? succeeded(after) : after;
  }, start);
}

function isTest(node: SyntaxNode | undefined): boolean {
  if (node?.type === "Command") return node.name?.text === "[" || node.name?.text === "test";
  return node?.type === "TestCommand" || node?.type === "ArithmeticCommand";
}

/** A command is expected to succeed, so `mkdir a && cd a` leaves the shell in `a`. A test or a `cd` may go either way. */
function walkList(list: AndOr, start: States, frame: Frame): States {
  const { commands, operators } = list;
  const lastOr = (exitsOnFailure(list) ? operators.slice(0, -1) : operators).lastIndexOf("||");
  let [before, states] = [start, start];
  let skipped: States = [];
  for (const [at, command] of commands.entries()) {
    const decides = frame.decidesExit && (lastOr < 0 || at > lastOr + 1);
    const inner = {
      ...frame,
      decidesExit: decides,
      honoursErrexit: frame.honoursErrexit && at === commands.length - 1,
      missingFile: (at === 1 && fileShownMissing(commands[0], operators[0] === "&&", start)) || frame.missingFile,
    };
    if (operators[at - 1] === "||") {
      const mayFail = [...states, ...skipped].some(({ hasFailed }) => hasFailed);
      const failed = joinStates([...before, ...resumed(skipped)]);
      const reached = at === 1 ? failed.filter((state) => truthOf(commands[0], state, frame) !== true) : failed;
      const recovered = walk(command, reached, { ...inner, followsFailure: true });
      [states, skipped] = [
        joinStates([...succeeded(states), ...recovered.filter((state) => mayFail || !failed.includes(state))]),
        [],
      ];
    } else {
      skipped = joinStates([...skipped, ...states.filter(({ hasFailed }) => hasFailed || isTest(commands[at - 1]))]);
      before = succeeded(states).filter((state) => truthOf(commands[at - 1], state, frame) !== false);
      states = walk(command, before, inner);
    }
  }
  return joinStates([...states, ...skipped]);
}

function walkPipeline({ commands, prefixes }: Pipeline, state: State, outer: Frame): States {
  const isNegated = prefixes.some(({ type }) => type === "Negation");
  const frame = isNegated ? nonDeciding(outer) : outer;
  const last = commands.at(-1);
  let reader = frame;
  for (const [at, command] of commands.slice(0, -1).entries()) {
    const decidesExit = command === frame.decidingNode || (state.pipefail && frame.decidesExit);
    const writer = withNewStream({ ...reader, decidesExit }, "stdout");
    const readers = commands.slice(at + 1, at + 1 + MAX_READERS);
    reader = readingFrom(writer, { ...frame, input: outputOf(command, state, { ...writer, readers }) });
  }
  const states = last ? walk(last, [state], reader) : [state];
  if (commands.length > 1) return [state];
  return isNegated ? resumed(states) : states;
}

/** `[ -d a ]`, `test -d a` or `[[ -d a ]]`. */
function testsForFolder({ commands: [first] }: CompoundList): boolean {
  const test = first?.command;
  if (test?.type === "TestCommand") return test.expression.type === "TestUnary" && test.expression.operator === "-d";
  return test?.type === "Command" && isTest(test) && test.args[0]?.type === "Word" && test.args[0].text === "-d";
}

function walkIf(node: If, start: States, frame: Frame): States {
  let states = start;
  const ends: State[] = [];
  for (const { clause, then } of [node, ...node.elif]) {
    const tested = walk(clause, states, frame);
    const passed = succeeded(tested).filter((state) => truthOf(clause, state, frame) !== false);
    const test = clause.commands.at(-1)?.command;
    const inner = { ...frame, missingFile: fileShownMissing(test, true, passed) ?? frame.missingFile };
    ends.push(...walk(then, passed, testsForFolder(clause) ? { ...inner, followsFolderTest: true } : inner));
    states = resumed(tested).filter((state) => truthOf(clause, state, frame) !== true);
  }
  return joinStates([...ends, ...(node.else ? walk(node.else, states, frame) : states)]);
}

function walkCase(node: Case, states: States, frame: Frame): States {
  for (const each of [node.word, ...node.items.flatMap(({ pattern }) => pattern)]) walk(each, states, frame);
  return joinStates(
    states.flatMap((state) => {
      const { items, isExhaustive } = possibleItems(node, state, frame);
      return [...items.flatMap(({ body }) => walk(body, [state], frame)), ...(isExhaustive ? [] : [state])];
    }),
  );
}

/** The body runs once for each word. A glob is one word, which stands for all its matches. */
function walkFor({ name, wordlist, body }: For | Select, state: State, frame: Frame): States {
  const words = wordlist?.flatMap((word) => expandWord(word, state, frame)) ?? valueOf("@", state);
  let states: States = [state];
  for (const word of words.length > 0 ? words : [UNKNOWN_WORD]) {
    frame.interpreter.collector.spend(states.length * state.variables.size);
    const assigned = states.map((each) => withVariable(each, name.value, [word]));
    states = walk(body, assigned, frame);
  }
  return states;
}

/** Whether the shell is in another folder, or a variable has a known value that it did not have. */
function hasProgressed({ cwd, variables }: State, start: State): boolean {
  const isNew = ([name, [first]]: [string, ShellValue]): boolean =>
    first !== undefined && isKnown(first.text) && first.text !== start.variables.get(name)?.[0]?.text;
  return cwd.path !== start.cwd.path || (variables !== start.variables && [...variables].some(isNew));
}

/** Walks a loop's body once, and a second time if the first iteration changed the folder or a variable. */
function walkLoop(parts: readonly (SyntaxNode | undefined)[], start: States, outer: Frame): States {
  const frame = { ...outer, isInLoop: true };
  const round = (from: States): States =>
    parts.reduce((states, part) => (part ? walk(part, states, frame) : states), from);
  const after = round(start);
  const moved = after.filter((state) => start.every((first) => hasProgressed(state, first)));
  return joinStates([...start, ...after, ...(moved.length > 0 ? round(moved) : [])]);
}

function walkFrom(node: SyntaxNode, state: State, frame: Frame): States {
  switch (node.type) {
    case "Command":
      return runSimpleCommand(node, state, withNewStream(frame, "words"));
    case "Pipeline":
      return walkPipeline(node, state, frame);
    case "Redirected":
      return walk(node.command, [state], redirected(node.redirects, state, frame));
    case "For":
    case "Select":
      return walkFor(node, state, nonDeciding(frame));
    case "Function":
      return [defineFunction(node, state, frame)];
    default:
      followSubstitutions(node, state, frame);
      return [state];
  }
}

/** In a script file, the effects of a node come from its own lines. Those of a redirected block come from its redirects. */
function walkWithOrigin(node: SyntaxNode, state: State, frame: Frame): States {
  if (!frame.originAt) return walkFrom(node, state, frame);
  const redirects = "redirects" in node ? node.redirects : [];
  const end = Math.max(node.end, ...redirects.map((each) => (each.type === "HereDoc" ? each.body.end : 0)));
  const origin = frame.originAt(node.type === "Redirected" ? node.command.end : node.pos, end);
  return frame.interpreter.collector.withOrigin(origin, () => walkFrom(node, state, frame));
}

export function walk(node: SyntaxNode, states: States, frame: Frame): States {
  frame.interpreter.collector.spend(STEPS_PER_NODE * states.length);
  switch (node.type) {
    case "Script":
    case "CompoundList":
      return walkStatements(node.commands, states, frame);
    case "AndOr":
      return walkList(node, states, frame);
    case "BraceGroup":
      return walk(node.body, states, frame);
    case "Subshell":
    case "Coproc":
      walk(node.body, states, node.type === "Subshell" ? frame : nonDeciding(frame));
      return states;
    case "If":
      return walkIf(node, states, nonDeciding(frame));
    case "Case":
      return walkCase(node, states, nonDeciding(frame));
    case "While":
      return walkLoop([node.clause, node.body], states, nonDeciding(frame));
    case "ArithmeticFor":
      return walkLoop([node.initialize, node.test, node.body, node.update], states, nonDeciding(frame));
    default:
      return joinStates(
        states
          .flatMap((state) => splitFor(node, state, frame.interpreter.collector))
          .flatMap((state) => walkWithOrigin(node, state, frame)),
      );
  }
}
