// Takes out of a script the text that it writes into files. Where text may be run instead, it stays.
import { type Command, forEachChild, type HereDoc, parse, type Redirection, type SyntaxNode, type Word } from "unbash";
import { LIMITS } from "../../base/limits.ts";
import { hasManyUnclosedBrackets, substitutionsIn } from "../../base/shell-syntax.ts";
import { applyCuts, type Cut, cutsAround, OMITTED, substitutionsInOrder } from "./cuts.ts";
import { type Fate, graver, programOf, redirectedTo, runsText } from "./streams.ts";

const CLUES = ["echo", "printf", "<<", "apply_patch", "applypatch"];
/** Each level of the first two is read again. The last is how much is read of a script with many unclosed brackets. */
const MOST = { quoting: 3, substitutions: 6, unbalanced: 4000 };

interface Walk {
  readonly cuts: Cut[];
  /** A function may do anything with its arguments and its input, even one named `echo`. */
  readonly functions: Set<string>;
  readonly quoting: number;
  readonly substitutions: number;
}

function mayWrite(text: string): boolean {
  return CLUES.some((clue) => text.includes(clue));
}

function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Abridges a script that another one holds as text. Gives nothing where that would hide one of `holder`'s commands. */
function inner(script: string, holder: SyntaxNode, output: Fate, walk: Walk): ReturnType<typeof abridged> | undefined {
  if (walk.quoting === MOST.quoting) return undefined;
  const result = abridged(script, output, { ...walk, cuts: [], quoting: walk.quoting + 1 });
  let from = 0;
  for (const { text } of substitutionsInOrder(holder)) {
    from = result.text.indexOf(text, from) + 1;
    if (from === 0) return undefined;
  }
  return result;
}

/** An argument may be a script, as that of `sh -c` is. Gives what that does with its input. */
function visitArgument(word: Word, output: Fate, runs: boolean, walk: Walk): Fate | undefined {
  const isScript = word.value.includes(" ") && (runs || (mayWrite(word.value) && substitutionsIn(word).length === 0));
  const script = isScript ? inner(word.value, word, output, walk) : undefined;
  if (script && script.text !== word.value && !(runs && substitutionsIn(word).some(({ text }) => mayWrite(text))))
    walk.cuts.push({ pos: word.pos, end: word.end, shown: singleQuoted(script.text) });
  else visit(word, runs ? "run" : output, walk);
  return script?.input;
}

function omit(node: SyntaxNode, walk: Walk, end?: number): void {
  for (const cut of cutsAround(node, end)) walk.cuts.push(cut);
  visit(node, "written", walk);
}

/** The headers of a patch say which files it writes. */
function omitPatch(word: Word, walk: Walk): void {
  if (substitutionsIn(word).length > 0) return omit(word, walk);
  const headers = word.value.split("\n").filter((line) => line.startsWith("*** "));
  walk.cuts.push({ pos: word.pos, end: word.end, shown: singleQuoted([...headers, OMITTED].join("\n")) });
}

function visitHereDocument({ body, closing, delimiter }: HereDoc, input: Fate, walk: Walk): void {
  // In quoted text, one that never ends is more likely another language's shift.
  if (!closing && walk.quoting > 0) return;
  if (input !== "run") return omit(body, walk, body.end - Number(body.text.endsWith("\n")));
  if (!mayWrite(body.text)) return;
  const text = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])/g, "$1");
  const script = inner(text, body, "shown", walk);
  if (script && script.text !== text) walk.cuts.push({ pos: body.pos, end: body.end, shown: script.text });
}

function visitOutputs(redirects: readonly Redirection[], outer: Fate, walk: Walk): Fate {
  let output = outer;
  for (const redirect of redirects) {
    if (redirect.type === "Redirect" && redirect.operator !== "<")
      output = redirectedTo(redirect, output, visit(redirect, outer === "run" ? outer : "shown", walk));
  }
  return output;
}

function visitInputs(redirects: readonly Redirection[], input: Fate, walk: Walk): void {
  for (const redirect of redirects) {
    if (redirect.type === "HereDoc") visitHereDocument(redirect, input, walk);
    else if (redirect.type === "HereString" && redirect.target && input === "written") omit(redirect.target, walk);
    else if (redirect.type === "HereString" || redirect.operator === "<") visit(redirect, input, walk);
  }
}

function visitCommand(command: Command, outer: Fate, walk: Walk): Fate {
  const { name, prefix, args, redirects } = command;
  const { program, first } = programOf(command);
  const output = visitOutputs(redirects, outer, walk);
  const isFunction = walk.functions.has(program);
  const prints = !isFunction && (program === "echo" || (program === "printf" && args[first]?.text !== "-v"));
  const patches = !isFunction && (program === "apply_patch" || program === "applypatch");
  const runs = isFunction || (!prints && !patches && runsText(command, program));
  const passed = runs || output === "run" ? output : "shown";

  let input = runs ? "run" : graver(output, patches || program === "tee" || program === "dd" ? "written" : "shown");
  for (const each of prefix) if (each.type === "Assignment") visit(each, "shown", walk);
  if (name) visit(name, "run", walk);
  for (const [index, word] of args.entries()) {
    if (index < first || word.type !== "Word") visit(word, "shown", walk);
    else if (prints && output === "written") omit(word, walk);
    else if (patches) omitPatch(word, walk);
    else if (word.text.startsWith(">(")) input = graver(input, visit(word, passed, walk));
    else {
      const scriptInput = visitArgument(word, passed, runs, walk);
      // `sudo sh -c 'cat > f'` runs its argument, and only copies its input.
      if (runs && scriptInput === "written" && index === args.length - 1) input = graver(output, scriptInput);
    }
  }
  visitInputs(redirects, input, walk);
  return input;
}

/** Collects the cuts below a node whose standard output has this fate, and gives the fate of its standard input. */
function visit(node: SyntaxNode, output: Fate, walk: Walk): Fate {
  if (node.type === "Command") return visitCommand(node, output, walk);
  if (node.type === "Pipeline") return node.commands.reduceRight((next, each) => visit(each, next, walk), output);
  if (node.type === "Redirected") {
    const input = visit(node.command, visitOutputs(node.redirects, output, walk), walk);
    visitInputs(node.redirects, input, walk);
    return input;
  }
  // The positions in a script with escaped backticks are not those of the text.
  if (node.type === "Script" && node.source !== undefined) return "run";
  if ("script" in node) {
    if (walk.substitutions === MOST.substitutions || !node.script) return "run";
    return visit(node.script, output, { ...walk, substitutions: walk.substitutions + 1 });
  }
  if (node.type === "Function") walk.functions.add(node.name.value);
  let input: Fate = "shown";
  forEachChild(node, (child) => (input = graver(input, visit(child, output, walk))));
  return input;
}

/** A script that does not parse gives what the parser recovered. `whole` is false where its end was cut off. */
function abridged(script: string, output: Fate, walk: Walk, whole = true): { text: string; input: Fate } {
  try {
    const tree = parse(script);
    const input = visit(tree, output, walk);
    // A quote that never closes takes in the commands after it.
    const cuts = whole && tree.errors?.length ? walk.cuts.filter(({ end }) => end < script.length) : walk.cuts;
    return { text: applyCuts(script, cuts), input };
  } catch (error) {
    if (error instanceof RangeError) return { text: script, input: "run" };
    throw error;
  }
}

export function withoutWrittenText(script: string): string {
  if (!mayWrite(script)) return script;
  const readable = hasManyUnclosedBrackets(script) ? MOST.unbalanced : LIMITS.scriptBytes;
  const start = script.slice(0, readable).split("<<", LIMITS.hereDocuments).join("<<");
  const walk = { cuts: [], functions: new Set<string>(), quoting: 0, substitutions: 0 };
  if (start === script) return abridged(script, "shown", walk).text;
  // The hook refuses a script this large. A redirect may be in the part that is not read.
  return abridged(start, "written", walk, false).text + OMITTED;
}
