// Codex holds its rules only against a script of plain words. What counts as one here is a part of what it accepts.

const BARE = String.raw`[\w@%+:,./-][\w@%+:,./=-]*`;
const QUOTED = String.raw`'[^'\r]*'|"[^"$\x60\\\r]*"`;
const TOKEN = new RegExp(String.raw`[ \t]*(?:&&|\|\||[;|\n]|(${BARE}|${QUOTED})(?![^ \t&|;\n]))`, "gy");

const PROGRAM = /^[A-Za-z_./][\w./+-]*$/;
/** Words that begin something other than a simple command. */
const GRAMMAR =
  /^(?:if|then|elif|else|fi|case|esac|for|select|while|until|do|done|function|time|coproc|export|declare|typeset|local|readonly|unset|unsetenv)$/;

function isSimpleCommand([program = ""]: readonly string[]): boolean {
  return PROGRAM.test(program) && !GRAMMAR.test(program);
}

function unquoted(word: string): string {
  return word.startsWith("'") || word.startsWith('"') ? word.slice(1, -1) : word;
}

/** The commands that Codex is sure to see in a script. There are none if any part of it is more than plain words. */
export function plainCommands(script: string): string[][] {
  const commands: string[][] = [[]];
  let end = 0;
  for (const [token, word] of script.matchAll(TOKEN)) {
    if (word === undefined) commands.push([]);
    else commands.at(-1)?.push(word);
    end += token.length;
  }
  if (script.endsWith("\n")) commands.pop();
  return end === script.length && commands.every(isSimpleCommand) ? commands.map((words) => words.map(unquoted)) : [];
}
