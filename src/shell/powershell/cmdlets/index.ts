import { once } from "../../../base/collections.ts";
import { bind, parametersOf } from "../binding.ts";
import type { CommandArgument } from "../frame.ts";
import { textsIn } from "../values.ts";
import type { NamedCmdlet } from "./cmdlet.ts";
import { CONTENT_CMDLETS } from "./content.ts";
import { ITEM_CMDLETS } from "./items.ts";
import { LISTING_CMDLETS } from "./listing.ts";
import { LOCATION_CMDLETS } from "./location.ts";
import { PIPELINE_CMDLETS } from "./pipeline.ts";
import { SESSION_CMDLETS } from "./session.ts";
import { cloudCmdlet, SYSTEM_CMDLETS } from "./system.ts";

const CMDLET_TABLES = [
  CONTENT_CMDLETS,
  ITEM_CMDLETS,
  LISTING_CMDLETS,
  LOCATION_CMDLETS,
  PIPELINE_CMDLETS,
  SESSION_CMDLETS,
  SYSTEM_CMDLETS,
];

const cmdletsByName = once(() => {
  const entries = CMDLET_TABLES.flatMap((table) => Object.entries(table)).flatMap(([key, cmdlet]) => {
    const names = key.split("|");
    const named = { ...cmdlet, name: names[0] ?? key };
    return names.map((name): [string, NamedCmdlet] => [name.toLowerCase(), named]);
  });
  return new Map(entries);
});

/** These are aliases in Windows PowerShell, and programs in PowerShell 7 or on other systems. */
const ALSO_PROGRAMS = new Set("cat cp curl kill ls mkdir mv rm rmdir sc sort tee wget".split(" "));

/** Whether the arguments are the cmdlet's, as in `rm -Recurse`, and not the program's, as in `rm -rf` or `rm -i`. */
function isForCmdlet({ usage }: NamedCmdlet, args: readonly CommandArgument[]): boolean {
  const isOption = ({ name, value }: CommandArgument): boolean =>
    name === undefined ? (textsIn(value)[0]?.startsWith("-") ?? false) : /^(?!r$|fo$|ea$)..?$/.test(name);
  return !args.some(isOption) && bind(args, parametersOf(usage)).isValid;
}

/** A name may start with its module. */
export function cmdletNamed(typed: string, args: readonly CommandArgument[]): NamedCmdlet | undefined {
  const name = typed.toLowerCase();
  const cloud = cloudCmdlet(name);
  if (cloud) return { ...cloud, name: typed };
  const cmdlet = cmdletsByName().get(name.replace(/^microsoft\.powershell\.\w+\\/, ""));
  return cmdlet && (!ALSO_PROGRAMS.has(name) || isForCmdlet(cmdlet, args)) ? cmdlet : undefined;
}
