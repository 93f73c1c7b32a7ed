import type { Flag, Invocation, Operand } from "../ir/invocation.ts";
import { type Entry, entryIn, entryOfProgram, programName } from "./lookup.ts";
import { hasTrait, readFlagWord, type Syntax } from "./read-flags.ts";
import { parseUsage, type Role, type Slot, type ProgramUsage } from "./usage.ts";

/** A word that has a role, or the part of one that is a flag's value. */
export interface RoleWord {
  readonly role: Role;
  readonly text: string;
  readonly index: number;
  readonly isOperand: boolean;
}

export interface ParsedCommand {
  readonly invocation: Invocation;
  /** The program and then each subcommand, as far as the table knows them. */
  readonly entries: readonly Entry[];
  /** The usage of the last entry. */
  readonly usage: ProgramUsage;
  /** The flags' values, and the operands after the subcommand. */
  readonly roleWords: readonly RoleWord[];
}

const NO_SYNTAX: Syntax = { usages: [], open: true };

function endsOptions(slot: Slot | undefined): boolean {
  return slot !== undefined && !slot.repeats && ["command", "script", "rest"].includes(slot.role);
}

/** Parses a command's words in one pass, from left to right. */
class CommandParser {
  readonly flags: Flag[] = [];
  readonly operands: Operand[] = [];
  readonly entries: Entry[] = [];
  readonly roleWords: RoleWord[] = [];
  usage = parseUsage("");
  /** Each spelling of the flags so far. */
  private readonly flagNames = new Set<string>();
  private syntax = NO_SYNTAX;
  private operandsGiven = 0;
  private optionsEnded = false;
  /** The role of all the words that are left, once they are no longer the program's own. */
  private restRole: Role | undefined;
  private mayBeValue = false;

  constructor(
    private readonly argv: readonly string[],
    entry: Entry | undefined,
  ) {
    if (entry) this.enter(entry);
    for (let index = 1; index < argv.length;) index = this.readWord(index);
  }

  private enter(entry: Entry): void {
    const inherited = this.syntax.usages.filter(({ traits }) => !traits.has("own-options"));
    this.usage = parseUsage(entry.program.usage ?? "");
    const usages = [this.usage, ...inherited];
    this.syntax = { usages, open: usages.some(({ traits }) => traits.has("open")) };
    this.entries.push(entry);
  }

  private isFlag(word: string, index: number): boolean {
    if (this.optionsEnded || word.length < 2) return false;
    if (word.startsWith("+")) return hasTrait(this.syntax, "plus");
    return word.startsWith("-") || (index === 1 && hasTrait(this.syntax, "bare-cluster") && /^[A-Za-z]+$/.test(word));
  }

  private readWord(index: number): number {
    const word = this.argv[index] ?? "";
    const uncertain = this.mayBeValue;
    this.mayBeValue = false;
    if (word === "--" && !this.optionsEnded) this.optionsEnded = true;
    else if (this.isFlag(word, index)) return this.readFlags(index);
    else if (!this.readSubcommand(word, index, uncertain)) this.readOperand(word, index, uncertain);
    return index + 1;
  }

  private readFlags(index: number): number {
    const { flags, next, mayTakeValue } = readFlagWord(this.syntax, this.argv, index);
    for (const { flag, role } of flags) {
      this.flags.push(flag);
      for (const spelling of flag.spellings) this.flagNames.add(spelling);
      this.imply(flag.spellings.at(-1) ?? "", index);
      if (flag.value === undefined) continue;
      this.roleWords.push({ role, text: flag.value, index: flag.valueIndex ?? index, isOperand: false });
      if (role === "command" || role === "rest") this.endOptions(role);
    }
    this.mayBeValue = mayTakeValue;
    return next;
  }

  private readSubcommand(word: string, index: number, uncertain: boolean): boolean {
    const commands = this.entries.at(-1)?.program.commands;
    if (!commands || this.operandsGiven > 0 || this.restRole) return false;
    const entry = entryIn(commands, word);
    if (entry) this.enter(entry);
    else if (!uncertain) {
      // A plug-in, an alias or a script has options of its own.
      if (this.usage.slots.length === 0)
        this.syntax = this.usage.traits.has("own-options") ? NO_SYNTAX : { ...this.syntax, open: true };
      return false;
    }
    const aliases = entry?.names.filter((name) => name !== word) ?? [];
    this.operands.push({ spellings: [word, ...aliases], index, uncertain: !entry });
    return true;
  }

  private readOperand(word: string, index: number, uncertain: boolean): void {
    const { slots } = this.usage;
    const slot = slots[this.operandsGiven] ?? (slots.at(-1)?.repeats ? slots.at(-1) : undefined);
    if (slot && !this.restRole && endsOptions(slot)) this.endOptions(slot.role);
    this.operandsGiven += 1;
    const ignoresCase = this.operandsGiven <= 2 && this.usage.traits.has("any-case");
    const spellings = ignoresCase ? [word, word.toLowerCase(), word.toUpperCase()] : [word];
    this.operands.push({ spellings, index, uncertain });
    this.roleWords.push({ role: this.restRole ?? slot?.role ?? "_", text: word, index, isOperand: true });
    this.imply(word, index);
  }

  private imply(word: string, index: number): void {
    const has = (name: string): boolean => this.flagNames.has(name);
    for (const implied of this.entries.at(-1)?.program.implies?.(word, has) ?? []) {
      const spellings = this.usage.options.get(implied)?.spellings;
      if (spellings) this.flags.push({ spellings, index, uncertain: false, implied: true });
    }
  }

  private endOptions(role: Role): void {
    this.optionsEnded = true;
    this.restRole = role;
  }
}

/** Parses a command as its program would, and gives each word its role from the program table. */
export function readCommand(argv: readonly string[], program = programName(argv[0] ?? "")): ParsedCommand {
  const { flags, operands, entries, usage, roleWords } = new CommandParser(argv, entryOfProgram(program));
  return { invocation: { argv, program, flags, operands }, entries, usage, roleWords };
}

/** Sorts a command's words into flags and operands. */
export function readInvocation(argv: readonly string[]): Invocation {
  return readCommand(argv).invocation;
}
