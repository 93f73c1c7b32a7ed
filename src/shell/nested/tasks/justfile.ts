// The recipes that `just` would run, with their dependencies.
import { folderName, joinPath, resolvePath } from "../../../base/paths.ts";
import { UNKNOWN } from "../../../ir/invocation.ts";
import type { TaskStep } from "../../../programs/program.ts";
import {
  type FileLine,
  findUpward,
  isShellScript,
  logicalLines,
  type Task,
  type TaskFiles,
  type TaskLine,
} from "./task.ts";

type JustValue = Pick<TaskLine, "text" | "sources">;

interface Recipe {
  readonly file: string;
  /** Each as it is written: `name`, `name="default"`, `*rest`. */
  readonly parameters: readonly string[];
  /** Each is a recipe's name, and then the expressions of its arguments. */
  readonly dependencies: readonly (readonly string[])[];
  /** The `[…]` lines before the recipe. */
  readonly attributes: string;
  readonly body: (TaskLine & FileLine)[];
}

interface Justfile {
  readonly recipes: Map<string, Recipe>;
  readonly aliases: Map<string, string>;
  readonly variables: Map<string, JustValue>;
}

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'()])+/g;
const HEADER = /^@?([A-Za-z_][\w-]*)((?:"[^"]*"|'[^']*'|[^:"'])*):(?!=)([^#]*)/;

/** Only a string or a variable has a known value. */
function valueOf(expression: string, variables: Justfile["variables"]): JustValue {
  const text = /^(["'])([^"'\\]*)\1$/.exec(expression.trim())?.[2];
  return variables.get(expression.trim()) ?? { text: text ?? UNKNOWN, sources: [] };
}

function readJustfile(file: string, justfile: Justfile, files: TaskFiles, included = new Set<string>()): void {
  if (included.has(file)) return;
  included.add(file);
  let [recipe, attributes]: [Recipe | undefined, string] = [undefined, ""];
  for (const line of logicalLines(file, files.read(file) ?? "")) {
    const { text, sources } = line;
    files.spend(text.length);
    if (/^\s/.test(text) && text.trim() !== "") recipe?.body.push({ ...line, text: text.trim() });
    if (text.startsWith("[")) attributes += text;
    if (/^(?:$|[\s#[])/.test(text)) continue;
    const [, keyword, name = "", value] = /^(?:(alias|export|set)\s+)?([\w-]+)\s*:=([^#]*)/.exec(text) ?? [];
    const imported = /^import\??\s+["'](.+)["']/.exec(text)?.[1];
    const [, recipeName, parameters = "", rest = ""] = HEADER.exec(text) ?? [];
    recipe = undefined;
    if (keyword === "alias") justfile.aliases.set(name, value?.trim() ?? "");
    else if (value !== undefined)
      justfile.variables.set(name, { text: valueOf(value, justfile.variables).text, sources });
    else if (imported !== undefined) readJustfile(resolvePath(folderName(file), imported), justfile, files, included);
    else if (recipeName !== undefined) {
      const dependencies = (rest.match(/\([^)]*\)?|[\w-]+/g) ?? []).map((each) => each.match(WORD) ?? []);
      recipe = { file, parameters: parameters.match(WORD) ?? [], dependencies, attributes, body: [] };
      justfile.recipes.set(recipeName, recipe);
    }
    attributes = "";
  }
}

function withArguments(
  { parameters }: Recipe,
  args: readonly string[],
  globals: Justfile["variables"],
): Justfile["variables"] {
  const variables = new Map(globals);
  for (const [at, parameter] of parameters.entries()) {
    const [, variadic, name = "", fallback] = /^([*+]?)\$?([\w-]*)(?:=(.*))?/.exec(parameter) ?? [];
    const given = args.slice(at, variadic ? undefined : at + 1);
    const takesDefault = given.length === 0 && fallback !== undefined;
    variables.set(name, takesDefault ? valueOf(fallback, globals) : { text: given.join(" "), sources: [] });
  }
  return variables;
}

function interpolated(line: TaskLine, variables: Justfile["variables"]): TaskLine {
  const sources = [...line.sources];
  const text = line.text.replace(/\{\{([^{}]*)\}\}/g, (_, expression: string) => {
    const value = valueOf(expression, variables);
    sources.push(...value.sources);
    return value.text;
  });
  return { ...line, text, sources };
}

export function justTasks({ words, file }: TaskStep, cwd: string, files: TaskFiles): Task[] {
  const found = file ?? findUpward(cwd, ["justfile", "Justfile", ".justfile"], files);
  if (found === undefined) return [];
  // Where the disk ignores case, git knows the file only by its real name.
  const spellings = files.namesIn(folderName(found))?.map((name) => joinPath(folderName(found), name));
  const path = spellings?.find((each) => each.toLowerCase() === found.toLowerCase()) ?? found;
  const justfile: Justfile = { recipes: new Map(), aliases: new Map(), variables: new Map() };
  readJustfile(path, justfile, files);
  const { recipes, aliases, variables: globals } = justfile;

  const visited = new Set<string>();
  const tasksOf = (name: string, args: readonly string[]): Task[] => {
    const recipe = recipes.get(aliases.get(name) ?? name);
    if (!recipe || visited.has(`${name} ${args.join(" ")}`)) return [];
    visited.add(`${name} ${args.join(" ")}`);
    files.spend(8 * globals.size + 100);
    const variables = withArguments(recipe, args, globals);
    const before = recipe.dependencies.flatMap(([dependency = "", ...expressions]) =>
      tasksOf(
        dependency,
        expressions.map((each) => valueOf(each, variables).text),
      ),
    );
    const lines = recipe.body.map((line) => interpolated(line, variables));
    const shebang = lines[0]?.text.startsWith("#!") ? lines[0].text : undefined;
    if (shebang !== undefined && !isShellScript(shebang)) return before;
    const shells = shebang ? [lines] : lines.map((line) => [{ ...line, text: line.text.replace(/^[@-]+/, "") }]);
    const folder = recipe.attributes.includes("no-cd") ? cwd : folderName(path);
    const inner = /working-directory\W+([^"']+)/.exec(recipe.attributes)?.[1] ?? globals.get("working-directory")?.text;
    return [
      ...before,
      ...shells.map((each) => ({ file: recipe.file, cwd: resolvePath(folder, inner ?? "."), lines: each })),
    ];
  };

  const rest = [...words];
  for (let override; (override = /^([\w-]+)=(.*)/s.exec(rest[0] ?? "")); rest.shift()) {
    globals.set(override[1] ?? "", { text: override[2] ?? "", sources: [] });
  }
  if (rest.length === 0) return tasksOf([...recipes.keys()][0] ?? "", []);
  const tasks: Task[][] = [];
  for (let name; (name = rest.shift()) !== undefined;) {
    const parameters = recipes.get(aliases.get(name) ?? name)?.parameters;
    const takesAll = !parameters || /^[*+]/.test(parameters.at(-1) ?? "");
    tasks.push(tasksOf(name, rest.splice(0, takesAll ? rest.length : parameters.length)));
  }
  return tasks.flat();
}
