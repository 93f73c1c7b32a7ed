// Which entries of the table can fetch, install or send email. A program outside the table never does.
import { once } from "../base/collections.ts";
import { curl, httpie, mailClient, sendEmail, wget } from "./behaviours/network.ts";
import { dotnetAdd, goGet, pacman, runPackage, yarnWorkspace } from "./behaviours/packages.ts";
import { entryOf, FAMILIES } from "./lookup.ts";
import type { Behaviour, Program, Table } from "./program.ts";
import { parseUsage, type Role } from "./usage.ts";

export const NETWORK_CAPABILITIES = ["net.fetch", "package.install", "email.send"];

const ROLES: readonly Role[] = ["url", "repository", "package"];
const BEHAVIOURS: readonly Behaviour[] = [
  curl,
  httpie,
  mailClient,
  sendEmail,
  wget,
  dotnetAdd,
  goGet,
  pacman,
  runPackage,
  yarnWorkspace,
];

function usesNetwork({ usage = "", does }: Program): boolean {
  const { options, slots } = parseUsage(usage);
  return (
    BEHAVIOURS.some((each) => each === does) || [...options.values(), ...slots].some(({ role }) => ROLES.includes(role))
  );
}

/** The names of a program, and then those of each subcommand. */
type CommandPath = readonly (readonly string[])[];

function networkCommandsIn(table: Table): CommandPath[] {
  return Object.entries(table).flatMap(([key, value]) => {
    const { names, program } = entryOf(key, value);
    const below = usesNetwork(program) ? [[]] : networkCommandsIn(program.commands ?? {});
    return below.map((route) => [names, ...route]);
  });
}

export const networkCommands = once((): CommandPath[] => FAMILIES.flatMap((family) => networkCommandsIn(family())));
