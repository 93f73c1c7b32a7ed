// The table is text that nothing checks when it loads, so a slip in it has to be caught here.

import { describe, expect, it } from "vitest";
import { PASSWORD_PROGRAMS } from "../../../src/credentials/passwords.ts";
import { KNOWN_CAPABILITIES } from "../../../src/programs/capabilities.ts";
import { FAMILIES } from "../../../src/programs/lookup.ts";
import { GIT } from "../../../src/programs/table/git.ts";
import { effectsOf } from "../../support/effects.ts";

const ROLE = "(?:_|read|write|edit|cd|url|repository|package|password|expression|expression-file|script|command|rest)";
const FLAG = "[-+][\\w-]+";
const ITEM = new RegExp(
  `^(?:-[\\w.-]+(?:\\|${FLAG})*(?:=\\?${ROLE}?|={1,2}${ROLE}?)?|<${ROLE}>(?:\\.{3})?|` +
    `\\+(?:open|single-dash|prefixes|own-options|any-case|plus|bare-cluster|password-input|(?:(?:writes|reads)-if|password-input):${FLAG}(?:,${FLAG})*))$`,
);

const programsIn = (table, above = "") =>
  Object.entries<string | { usage?; commands? }>(table).flatMap(([names, entry]) => {
    const { usage = "", commands = {} } = typeof entry === "string" ? { usage: entry } : entry;
    return [{ name: above + names, usage }, ...programsIn(commands, `${above}${names} `)];
  });

describe("the program table", () => {
  it("is written in the notation of usages", () => {
    const slips = FAMILIES.flatMap((family) => programsIn(family())).flatMap(({ name, usage }) =>
      usage.split(/\s+/).flatMap((item) => (item === "" || ITEM.test(item) ? [] : `${name}: ${item}`)),
    );
    expect(slips).toEqual([]);
  });

  it("has a password for just the programs that masking looks for", () => {
    const taking = FAMILIES.flatMap((family) => programsIn(family())).filter(({ usage }) =>
      /[=?<+]password/.test(usage),
    );
    expect(new Set(taking.flatMap(({ name }) => name.split(" ")[0].split("|")))).toEqual(new Set(PASSWORD_PROGRAMS));
  });

  it("lists no program twice", () => {
    const names = FAMILIES.flatMap((family) => Object.keys(family())).flatMap((key) => key.split("|"));
    expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
  });

  it("gives git no capability that `policy list --capabilities` leaves out", () => {
    const script = programsIn(GIT()).flatMap(({ name }) => /^git [\w-]+/.exec(name) ?? []);
    const carried = effectsOf("command", script.join("\n")).flatMap(({ capabilities }) => capabilities);
    expect(carried.length).toBeGreaterThan(30);
    expect(carried.filter(({ name }) => !KNOWN_CAPABILITIES.some((known) => known.name === name))).toEqual([]);
  });
});
