// The notation of the program table, parsed for one program when it is first met. A usage is a list of:
//
//   -f|--force        a switch and its synonyms
//   -m|--message=     an option that takes a value; `=write` also gives the value a role
//   -u=?              one that takes a value only in the same word; `=?password` also gives it a role
//   --arg==           one that takes two words
//   <read> <write>... the roles of the operands in order, of which the last may repeat; `<_>` has none
//   +trait            see `Trait`

import { memoised } from "../base/collections.ts";

export type Role =
  | "_"
  | "read"
  | "write"
  /** Both read and written. */
  | "edit"
  /** The program changes to this folder first. */
  | "cd"
  | "url"
  /** The address of a git repository, a path, or the name of a remote. */
  | "repository"
  | "package"
  /** A password or a key, which the audit log masks. */
  | "password"
  /** A pattern or a program, as for `grep` or `awk`. It is no operand if an option gives one, or a file of them. */
  | "expression"
  | "expression-file"
  /** Shell text. As an operand, it and all the words after it. */
  | "script"
  /** A command to run. It takes all the words after it, unless it is marked as repeating. */
  | "command"
  /** The words from here on are not the program's own. */
  | "rest";

type Trait =
  /** Options that are not listed may take a value. Otherwise they are switches. */
  | "open"
  /** A single dash starts a long option, and there are no clusters. */
  | "single-dash"
  /** A long option may be abbreviated. */
  | "prefixes"
  /** The program's options are not valid after a subcommand. */
  | "own-options"
  /** Its first two operands are keywords, which it reads in any case. */
  | "any-case"
  /** A word that starts with `+` is an option. */
  | "plus"
  /** The first word is a cluster even with no dash, as in `tar czf`. */
  | "bare-cluster"
  /** `+writes-if:-i,-w`: with one of these flags it writes the operands that it would read. */
  | "writes-if"
  /** `+reads-if:--check`: the reverse. */
  | "reads-if"
  /** Standard input is a password. With `+password-input:-S`, only if one of those flags is given. */
  | "password-input";

export interface ProgramOption {
  readonly spellings: readonly string[];
  readonly takes: "nothing" | "attached" | "word" | "two words";
  readonly role: Role;
}

export interface Slot {
  readonly role: Role;
  readonly repeats: boolean;
}

export interface ProgramUsage {
  readonly options: ReadonlyMap<string, ProgramOption>;
  readonly slots: readonly Slot[];
  readonly traits: ReadonlyMap<Trait, readonly string[]>;
}

function optionOf(item: string): ProgramOption {
  const [names = "", value, second] = item.split("=");
  const spellings = names.split("|");
  if (value === undefined) return { spellings, takes: "nothing", role: "_" };
  if (value.startsWith("?")) return { spellings, takes: "attached", role: (value.slice(1) || "_") as Role };
  return { spellings, takes: second === undefined ? "word" : "two words", role: (second || value || "_") as Role };
}

export const parseUsage = memoised((text: string): ProgramUsage => {
  const options = new Map<string, ProgramOption>();
  const slots: Slot[] = [];
  const traits = new Map<Trait, readonly string[]>();
  for (const item of text.replaceAll("\n", " ").split(" ")) {
    if (item.startsWith("-")) {
      const option = optionOf(item);
      for (const spelling of option.spellings) options.set(spelling, option);
    } else if (item.startsWith("<")) {
      slots.push({ role: item.slice(1, item.indexOf(">")) as Role, repeats: item.endsWith("...") });
    } else if (item.startsWith("+")) {
      const [trait, flags] = item.slice(1).split(":");
      traits.set(trait as Trait, flags?.split(",") ?? []);
    }
  }
  return { options, slots, traits };
});
