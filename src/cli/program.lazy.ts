import { Command as Program, CommanderError, InvalidArgumentError, Option as ProgramOption } from "commander";
import { badArguments, EXIT, type ExitCode } from "../base/errors.ts";
import { quoted } from "../base/text.ts";
import { type Command, type CommandSection, type CliOption, SHARED_OPTIONS } from "./command.ts";
import { execute, printError } from "./execute.ts";
import { SECTIONS } from "./sections.ts";
import { tuneV8 } from "./tune-v8.ts";

const HELP_FOOTER = `
A candidate is a rule found in a sentence. It binds only once you adopt it.
Start with \`policy init\`. \`policy COMMAND --help\` gives the details.`;

/** An option that keeps its name as typed. Commander would treat `--no-x` as a negation, and camel-case `--a-b`. */
class PlainOption extends ProgramOption {
  override negate = false;

  override attributeName(): string {
    return this.name();
  }
}

function optionOf(name: string, option: CliOption): ProgramOption {
  if (!("value" in option)) return new PlainOption(`--${name}`, option.help);
  const made = new PlainOption(
    `--${name} <${option.value}>`,
    option.help + (option.repeatable ? "; may be repeated" : ""),
  );
  if (option.choices) made.choices(option.choices);
  if (option.repeatable) return made.argParser((value, earlier: string[] | undefined) => [...(earlier ?? []), value]);
  // Refuse a repeat. Commander would silently keep only the last value.
  const choose = made.parseArg?.bind(made);
  return made.argParser((value, earlier: unknown) => {
    if (earlier !== undefined) throw new InvalidArgumentError("The option can be given only once.");
    return choose ? choose(value, earlier) : value;
  });
}

/** Refuses stray operands. In `--changed a b`, `b` would be read as a command instead of a path. */
function refuseOperandsBeforeDashes(declared: Program, args: readonly string[]): void {
  const afterDashes = args.includes("--") ? args.length - args.indexOf("--") - 1 : 0;
  const [stray] = declared.args.slice(0, declared.args.length - afterDashes);
  if (stray === undefined) return;
  declared.error(`unexpected ${quoted(stray)}; a command goes after \`--\`, and each path takes a flag of its own`);
}

function declare(program: Program, section: CommandSection, command: Command): Program {
  const words = command.name.split(" ");
  const declared = words.reduce((parent, word, depth) => {
    const existing = parent.commands.find((child) => child.name() === word);
    if (existing) return existing;
    const child = parent.command(word).description(section.groups?.[words.slice(0, depth + 1).join(" ")] ?? "");
    return depth === 0 ? child.helpGroup(`${section.heading}:`) : child;
  }, program);
  for (const [name, option] of Object.entries(command.options ?? {})) declared.addOption(optionOf(name, option));
  if (command.operands) declared.arguments(command.operands);
  const examples = command.examples?.map((example) => `  policy ${example}`);
  if (examples) declared.addHelpText("after", ["", "Examples:", ...examples].join("\n"));
  return declared.description(command.summary);
}

export async function runProgram(args: readonly string[]): Promise<ExitCode> {
  tuneV8();
  let exit: ExitCode = EXIT.ok;
  const json = args.includes("--json");
  const program = new Program("policy")
    .description("Compile the rules for your coding agents, and enforce them.")
    .version(VERSION, "--version")
    .commandsGroup("Help:")
    .helpCommand(true)
    .commandsGroup("Commands:")
    .exitOverride()
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .addHelpText("after", HELP_FOOTER)
    .configureOutput({ outputError: () => {}, ...(json && { writeErr: () => {} }) });
  for (const [name, option] of Object.entries(SHARED_OPTIONS)) program.addOption(optionOf(name, option));
  for (const section of SECTIONS) {
    for (const command of section.commands) {
      const declared = declare(program, section, command);
      // In `check git push --force`, the mistake is the missing `--`, and not the unknown option.
      declared.exitOverride((error) => {
        const startsWithOperand = error.code === "commander.unknownOption" && !declared.args[0]?.startsWith("-");
        if (command.needsDashes && startsWithOperand) refuseOperandsBeforeDashes(declared, args);
        throw error;
      });
      declared.action(async () => {
        if (command.needsDashes) refuseOperandsBeforeDashes(declared, args);
        exit = await execute(command, declared.args, declared.optsWithGlobals());
      });
    }
  }

  try {
    await program.parseAsync(args, { from: "user" });
    return exit;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return EXIT.ok;
    const lacksCommand = error.code === "commander.help";
    if (lacksCommand && !json) return EXIT.badArguments;
    const message = lacksCommand ? "a command is missing; `--help` lists them" : error.message.replace(/^error: /, "");
    return printError(badArguments(message), { json });
  }
}
