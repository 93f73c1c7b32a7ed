// Walks the control flow of a script. Every branch is walked, whether or not its condition could hold.

import type { AndOr, Case, CompoundList, For, If, Pipeline, Select, Statement, SyntaxNode } from "unbash";
import { isKnown } from "../../programs/path-effects.ts";
import { expandWord } from "./expand.ts";
import {
  nonDeciding,
  followSubstitutions,
  type Frame,
  outputOf,
  readingFrom,
  UNKNOWN_WORD,
  withNewStream,
} from "./frame.ts";
import { joinStates, splitFor } from "./merge.ts";
import { valueOf } from "./parameters.ts";
import { redirected } from "./redirects.ts";
import { defineFunction, runSimpleCommand } from "./simple-command.ts";
import { type State, type ShellValue, withVariable } from "./state.ts";

type States = readonly State[];

const STEPS_PER_NODE = 4;

/** Under `set -e`, a statement that fails ends the script, unless it is a list. */
function endsOnFailure({ command }: Statement, states: States): boolean {
  return command.type !== "AndOr" && states.every(({ errexit }) => errexit);
}

function succeeded(states: States): States {
  return states.filter(({ hasFailed }) => !hasFailed);
}

/** Clears `hasFailed`, for a command that runs whether or not the previous one failed. */
function resumed(states: States): States {
  return states.map((state) => (state.hasFailed ? { ...state, hasFailed: undefined } : state));
}

function walkStatements(statements: readonly Statement[], start: States, frame: Frame): States {
  return statements.reduce((left, statement, at) => {
    const states = resumed(left);
    if (statement.background) {
      walk(statement.command, states, nonDeciding(frame));
      return states;
    }
    const decides = at === statements.length - 1 || (frame.honoursErrexit && endsOnFailure(statement, states));
    const after = walk(statement.command, states, decides ? frame : nonDeciding(frame));
    return frame.honoursErrexit && endsOnFailure(statement, states) ? succeeded(after) : after;
  }, start);
}

function isTest(node: SyntaxNode | undefined): boolean {
  if (node?.type === "Command") return node.name?.text === "[" || node.name?.text === "test";
  return node?.type === "TestCommand" || node?.type === "ArithmeticCommand";
}

/** A command is expected to succeed, so `mkdir a && cd a` leaves the shell in `a`. A test or a `cd` may go either way. */
function walkList({ commands, operators }: AndOr, start: States, frame: Frame): States {
  const lastOr = operators.lastIndexOf("||");
  let [before, states] = [start, start];
  let skipped: States = [];
  for (const [at, command] of commands.entries()) {
    const decides = frame.decidesExit && (lastOr < 0 || at > lastOr + 1);
    const inner = {
      ...frame,
      decidesExit: decides,
      honoursErrexit: frame.honoursErrexit && at === commands.length - 1,
    };
    if (operators[at - 1] === "||") {
      const mayFail = [...states, ...skipped].some(({ hasFailed }) => hasFailed);
      const failed = joinStates([...before, ...resumed(skipped)]);
      const recovered = walk(command, failed, { ...inner, followsFailure: true });
      [states, skipped] = [
        joinStates([...succeeded(states), ...recovered.filter((state) => mayFail || !failed.includes(state))]),
        [],
      ];
    } else {
      skipped = joinStates([...skipped, ...states.filter(({ hasFailed }) => hasFailed || isTest(commands[at - 1]))]);
      before = succeeded(states);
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
  for (const command of commands.slice(0, -1)) {
    const writer = withNewStream(state.pipefail ? reader : nonDeciding(reader), "stdout");
    reader = readingFrom(writer, { ...frame, input: outputOf(command, state, writer) });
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
    ends.push(...walk(then, succeeded(tested), testsForFolder(clause) ? { ...frame, followsFolderTest: true } : frame));
    states = resumed(tested);
  }
  return joinStates([...ends, ...(node.else ? walk(node.else, states, frame) : states)]);
}

function walkCase({ word, items }: Case, states: States, frame: Frame): States {
  for (const each of [word, ...items.flatMap(({ pattern }) => pattern)]) walk(each, states, frame);
  const isExhaustive = items.some(({ pattern }) => pattern.some(({ text }) => text === "*"));
  return joinStates([...items.flatMap(({ body }) => walk(body, states, frame)), ...(isExhaustive ? [] : states)]);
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
function walkLoop(parts: readonly (SyntaxNode | undefined)[], start: States, frame: Frame): States {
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
          .flatMap((state) => walkFrom(node, state, frame)),
      );
  }
}
