// Finds the words of a command that hold a file's text or the value of a variable, which the audit log leaves out.
import { baseName } from "../../base/paths.ts";

export interface ContentWord {
  /** The word's index in argv. */
  readonly index: number;
  /** The word without that text. */
  readonly shown: string;
  /** For `NAME=value`. */
  readonly value?: string;
}

/** In turn: an address, a command that takes a name, `s` or `y`, and a command that inserts text. */
const SED_TOKEN =
  /\/(?:\\[^]?|[^\\/])*\/?|\\(.)(?:\\[^]?|(?!\1)[^\\])*\1?|[rRwWe#].*|[btT:][^\n;]*|(?<substitute>[sy](.))(?:\[\^?\]?[^\]\n]{0,200}\]|\\[^]?|(?!\3)[^\\])*\3?(?:\\[^]?|(?!\3)[^\\])*\3?(?<flags>[gpiImMe\d]*)|(?<insert>[aic])(?:\\[^]?|[^\\\n])*/g;

function withoutSedText(script: string): string {
  return script.replace(SED_TOKEN, (token: string, ...rest: unknown[]) => {
    const { substitute = "", flags = "", insert } = rest.at(-1) as Partial<Record<string, string>>;
    const delimiter = substitute.slice(1);
    // With the flag `e`, the replacement is a command.
    if (substitute && !flags.includes("e")) return `${substitute}…${delimiter}…${delimiter}${flags}`;
    return insert ? `${insert} …` : token;
  });
}

const PERL_SUBSTITUTION =
  /(?<![\w$@%])(s|y|tr)(?:([/|#!,:@~])(?:(?:\\[^]?|(?!\2)[^\\])*(?:\2|$)){2}|\{[^}]*\}?\s*\{?[^}]*\}?)(?![a-z]*e)/g;

/** The values of an option, as `-e VALUE`, `-pe VALUE`, `-eVALUE` or `--long=VALUE`, each with the text before it. */
function valuesOf(args: readonly string[], option: RegExp): { index: number; prefix: string }[] {
  return args.flatMap((word, index) => {
    const prefix = option.exec(word)?.[0];
    if (prefix === undefined) return [];
    return prefix === word ? { index: index + 1, prefix: "" } : { index, prefix };
  });
}

/** Gives the arguments of an editor without the text that it takes out of a file or puts in. */
type Editor = (args: readonly string[]) => readonly string[];

const sed: Editor = (args) => {
  const scripts = valuesOf(args, /^(?:-[nErsuz]*e|--expression=?)/);
  // BSD's `-i` takes a suffix, which may be empty, as a word of its own.
  const hasFile = args.some((word) => /^(?:-[nErsuz]*f|--file)/.test(word));
  if (scripts.length === 0 && !hasFile)
    scripts.push({ index: args.findIndex((word) => /^[^-.]/.test(word)), prefix: "" });
  const shown = [...args];
  let continues = false;
  for (const { index, prefix } of scripts) {
    const script = args[index]?.slice(prefix.length);
    if (script === undefined) continue;
    shown[index] = prefix + (continues ? "…" : withoutSedText(script));
    continues = script.endsWith("\\");
  }
  return shown;
};

const perl: Editor = (args) =>
  args.map((word, index) =>
    /^-[\w.]*e$/i.test(args[index - 1] ?? "") ? word.replace(PERL_SUBSTITUTION, "$1/…/…/") : word,
  );

const sd: Editor = (args) => {
  const operands = args.flatMap((word, index) =>
    word.startsWith("-") || /^-[fn]$/.test(args[index - 1] ?? "") ? [] : index,
  );
  return args.map((word, index) => (operands.slice(0, 2).includes(index) ? "…" : word));
};

const jq: Editor = (args) => args.map((word) => word.replace(/((?<![=!<>])=\s*)"(?:\\[^]?|[^"\\])*"?/g, '$1"…"'));

const EDITORS: ReadonlyMap<string, Editor> = new Map(Object.entries({ sed, gsed: sed, perl, sd, jq, yq: jq }));

/** An editor that is not the command's program, as in `docker exec web sed -i`, is known by the option after it. */
function withoutEdits(argv: readonly string[]): readonly string[] {
  const editorAt = (at: number): Editor | undefined =>
    at === 0 || /^-\w*[ie]/.test(argv[at + 1] ?? "")
      ? EDITORS.get(baseName(argv[at] ?? "").replace(/\.exe$/, ""))
      : undefined;
  const start = argv.findIndex((_, at) => editorAt(at));
  const editor = editorAt(start);
  return editor ? [...argv.slice(0, start + 1), ...editor(argv.slice(start + 1))] : argv;
}

/** A name in capitals is a variable wherever it stands, as in `make A=b`, `docker run --env=A=b` or `cmake -DA=b`. */
const VARIABLE = /^(?:--[\w-]+=(?:Variables=\{)?|Variables=\{|-[a-z]{0,3}[eDE])?[A-Z][A-Z\d_]*=(?=\S*$)/;
/** After these, the name may be in any case and the value may have spaces. Elsewhere such a word may be a script. */
const SETS_VARIABLES =
  /^(?:env|export|sudo|cross-env|make|(?:config:)?set|--(?:(?:set)?env|build-arg|from-literal|set(?:-string|-env-vars|tings)?|extra-vars)|--?var)$/;
/** The programs in which a short option sets a variable. */
const SHORT_OPTIONS: readonly (readonly [program: RegExp, option: string])[] = [
  [/^(?:docker|podman|nerdctl|ansible)/, "-e"],
  [/^systemd-run$/, "-E"],
  [/^dotenv$/, "-v"],
];

/** The start of a word that sets a variable, up to its value. */
function assignedName(word: string, isSetting: boolean, shortOption: string | undefined): string | undefined {
  const [name, option] = /^(?:(-[\w-]+)=(?=[^=]+=)|(?=[A-Za-z_]))[A-Za-z_][\w.[\]]*=/.exec(word) ?? [];
  if (name && (option === undefined ? isSetting : SETS_VARIABLES.test(option))) return name;
  const attached = shortOption && word.startsWith(shortOption) ? /^-\w\w+=/.exec(word) : undefined;
  return (attached ?? VARIABLE.exec(word))?.[0];
}

/** The index of the value in `setx NAME VALUE` and `launchctl setenv NAME VALUE`, or -1. */
function separateValueIn(argv: readonly string[]): number {
  const command = argv.slice(0, 2).findIndex((word) => /^(?:setx(?:\.exe)?|setenv|set-environment)$/.test(word));
  const operands = command < 0 ? [] : [...argv.keys()].filter((at) => at > command && !argv[at]?.startsWith("-"));
  return operands.length > 1 ? (operands.at(-1) ?? -1) : -1;
}

export function findContentWords(argv: readonly string[]): ContentWord[] {
  const edited = withoutEdits(argv);
  const [, shortOption] = SHORT_OPTIONS.find(([program]) => argv.some((word) => program.test(word))) ?? [];
  const separateValue = separateValueIn(argv);
  // `kubectl set env` takes its target before the variables.
  const setsAll = argv.some((word, at) => word === "set" && argv[at + 1] === "env");
  let isSetting = false;
  return argv.flatMap((word, index): ContentWord | [] => {
    if (index === separateValue) return { index, shown: "…", value: word };
    const name = assignedName(word, isSetting || setsAll, shortOption);
    isSetting = SETS_VARIABLES.test(word) || word === shortOption || (isSetting && name !== undefined);
    const shown = edited[index] ?? word;
    if (shown !== word) return { index, shown };
    return name === undefined ? [] : { index, shown: `${name}…`, value: word.slice(name.length) };
  });
}
