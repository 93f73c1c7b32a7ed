// The plain `system` calls of Perl, Ruby and awk. A tokenizer tells them from strings, comments and regular expressions.
import { UNKNOWN } from "../../../ir/invocation.ts";
import type { CodeAction } from "./actions.ts";

// No token needs its closing delimiter, so a search never fails after a long scan.
const TOKEN = new RegExp(
  [
    /(?<quote>["'`])(?:\\[^]|(?!\k<quote>)[^])*\k<quote>?/,
    /\b(?:s|tr|y)(?<sign>[/|#!,:])(?:(?:\\[^]|(?!\k<sign>)[^])*\k<sign>?){2}/,
    /(?:\bs\{[^}]*\}?|\b(?:q[qwrx]?|m)|%[qQwrx])(?:\{[^}]*\}?|\([^)]*\)?|\/[^/]*\/?)/,
    /(?<=(?:^|[(=~,;{}!&|\n]|\b(?:if|unless))\s{0,8})\/(?:\\.|[^/\n])*\/?/,
    /(?<!\$)#.*/,
    /[$@]?\w+/,
    /\S|\n/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** The text of a string token. An interpolated part is unknown. */
function textOf(token: string, interpolation: RegExp | undefined): string {
  const body = token.slice(token.search(/[^\w%]/) + 1, -1);
  if (token.startsWith("'")) return body.replace(/\\(['\\])/g, "$1");
  return body
    .split(/(\\[^])/)
    .map((part, at) => {
      if (at % 2 === 1) return part === "\\n" ? "\n" : part.slice(1);
      return interpolation ? part.replace(interpolation, UNKNOWN) : part;
    })
    .join("");
}

/** The leading string arguments from `start` on. An argument that goes on past its string ends in an unknown part. */
function argumentsAt(tokens: readonly string[], start: number, interpolation: RegExp | undefined): string[] {
  const args: string[] = [];
  for (let at = start + Number(tokens[start] === "("); /^["']/.test(tokens[at] ?? ""); at += 2) {
    const next = tokens[at + 1] ?? ";";
    const isWhole = /^(?:[,);}\n|&]|or|and|if|unless)$/.test(next);
    args.push(textOf(tokens[at] ?? "", interpolation) + (isWhole ? "" : UNKNOWN));
    if (next !== ",") break;
  }
  return args;
}

const INTERPOLATIONS = { perl: /[$@](?:\w+|\{[^{}]*\})/g, ruby: /#\{[^{}]*\}/g, awk: undefined };

export function systemCallActions(code: string, language: keyof typeof INTERPOLATIONS): CodeAction[] {
  const tokens = code.match(TOKEN) ?? [];
  const interpolation = INTERPOLATIONS[language];
  return tokens.flatMap((token, at): CodeAction | [] => {
    if (/^(?:`|qx\W|%x\W)/.test(token) && interpolation)
      return { kind: "script", script: textOf(token, interpolation) };
    const isMethod = tokens[at - 1] === ">" || (tokens[at - 1] === "." && tokens[at - 2] !== "Kernel");
    if ((token !== "system" && token !== "exec") || isMethod) return [];
    const [script, ...rest] = argumentsAt(tokens, at + 1, interpolation);
    if (script === undefined) return [];
    return rest.length > 0 ? { kind: "command", argv: [script, ...rest] } : { kind: "script", script };
  });
}
