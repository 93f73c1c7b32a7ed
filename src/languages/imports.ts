// How each language names the modules that it uses. The text is given with its comments blanked.
import { LIMITS } from "../base/limits.ts";
import { clipped } from "../base/text.ts";

export interface ModuleImport {
  readonly module: string;
  /** Where the statement starts. It counts only if that is in code. */
  readonly start: number;
  /** Where the module's name ends. */
  readonly end: number;
}

export interface ImportSyntax {
  /** Stands between a module and one below it. */
  readonly separator: string;
  /** A statement that imports the module, for a witness. */
  example(module: string): string;
  find(text: string): ModuleImport[];
}

/** The group `name` of each match is a module. */
function named(text: string, regex: RegExp): ModuleImport[] {
  return Array.from(text.matchAll(regex), ({ 0: whole, index, groups: { name = "" } = {} }) => ({
    module: name,
    start: index,
    end: index + whole.lastIndexOf(name) + name.length,
  }));
}

/** The group `list` ends each match, and `item` finds the modules in it. Each lies below the group `parent`, if any. */
function listed(text: string, regex: RegExp, item: RegExp): ModuleImport[] {
  return [...text.matchAll(regex)].flatMap(({ 0: whole, index, groups: { parent, list = "" } = {} }) =>
    named(list, item).map(({ module, end }) => ({
      module: parent ? `${parent}.${module}` : module,
      start: index,
      end: index + whole.length - list.length + end,
    })),
  );
}

/** Expands the group `tree` that ends each match: `a::{b, c::{d, e}}` imports `a::b`, `a::c::d` and `a::c::e`. */
function trees(text: string, regex: RegExp): ModuleImport[] {
  return [...text.matchAll(regex)].flatMap(({ 0: whole, index: start, groups: { tree = "" } = {} }) => {
    const prefixes = [""];
    return [...tree.matchAll(/\bas\s+\w+|([\w:\\]+)(\s*\{)?|\}/g)].flatMap(({ 0: token, 1: name, 2: opens, index }) => {
      if (token === "}") prefixes.pop();
      if (name === undefined) return [];
      const module = (prefixes.at(-1) ?? "") + name;
      if (opens) prefixes.push(clipped(module, LIMITS.patternLength));
      return opens
        ? []
        : {
            module: module.replace(/^[:\\]+/, ""),
            start,
            end: start + whole.length - tree.length + index + name.length,
          };
    });
  });
}

function syntax(separator: string, example: string, find: RegExp | ImportSyntax["find"]): ImportSyntax {
  return {
    separator,
    example: (module) => example.replace("%", () => module),
    find: typeof find === "function" ? find : (text) => named(text, find),
  };
}

const PYTHON_NAME = /(?<![\w.]|\bas\s{1,9})(?!as\b)(?<name>[\w.]+|\*)/g;

const RUST_USE = /\b(?:use|extern crate)\s(?<tree>[\w:{},*\s]+)/g;

export const IMPORTS = {
  javascript: syntax(
    "/",
    'import "%";',
    /(?<![\w$]|[^.]\.)(?:from\s*|import\s*|(?:import|require)\s*\(\s*)["'`](?<name>[^"'`\n?]+)["'`?]/g,
  ),
  python: syntax(".", "import %", (text) => [
    ...listed(
      text,
      /(?<=(?:^|[;:])[ \t]{0,200})(?:from[ \t]+(?<parent>[\w.]+)[ \t]+)?import\b[ \t]*(?<list>\([^()]*|(?:\\\n|[^\n;])*)/gm,
      PYTHON_NAME,
    ).map(
      // `from . import a` imports `.a`.
      (each) => ({ ...each, module: each.module.replace(/^(\.+)\./, "$1") }),
    ),
    ...named(text, /\b(?:import_module|__import__)\(\s*["'](?<name>[\w.]+)/g),
  ]),
  go: syntax("/", 'import "%"', (text) =>
    listed(text, /\bimport\b\s*(?<list>\([^()]*|[^\n;]*)/g, /["`](?<name>[^"`\n]+)["`]/g),
  ),
  // A path such as `std::fs::read` needs no `use`.
  rust: syntax("::", "use %;", (text) => [
    ...trees(text, RUST_USE),
    ...named(
      text.replace(RUST_USE, ({ length }) => " ".repeat(length)),
      /(?<![\w:])(?:(?<!>)::)?(?<name>\w+(?:::\w+)+)/g,
    ),
  ]),
  jvm: syntax(".", "import %;", /\bimport\s+(?:static\s+)?(?<name>[\w.]+)/g),
  c: syntax("/", "#include <%>", /#[ \t]*(?:include|import)[ \t]*[<"](?<name>[^<>"\n]+)/g),
  csharp: syntax(".", "using %;", /\busing\s+(?:static\s+)?(?:\w+\s*=\s*)?(?:global::)?(?<name>[\w.]+)\s*[;<]/g),
  swift: syntax(
    ".",
    "import %",
    /\bimport\s+(?:(?:class|struct|enum|protocol|func|typealias|let|var)\s+)?(?<name>[\w.]+)/g,
  ),
  ruby: syntax("/", 'require "%"', /(?<![\w.])(?:require|require_relative|load)[ \t(]+["'](?<name>[^"'\n]+)/g),
  php: syntax("\\", "use %;", (text) => [
    ...trees(text, /\buse\s+(?:(?:function|const)\s)?(?<tree>[\w\\{},\s]+)/g),
    ...named(text, /(?<![\w\\])\\(?<name>\w+(?:\\\w+)+)/g),
    ...named(text, /\b(?:require|include)(?:_once)?[ \t(]+["'](?<name>[^"'\n]+)/g),
  ]),
  shell: syntax(
    "/",
    "source %",
    /(?<=(?:^|[;&|]|\bthen|\bdo)[ \t]{0,200})(?:source|\.)[ \t]+["']?(?<name>[^\s"';]+)/gm,
  ),
  css: syntax("/", '@import "%";', /@import\s+(?:url\()?["'](?<name>[^"'\n]+)/g),
};
