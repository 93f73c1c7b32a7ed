import { pathWithin } from "../../src/base/paths.ts";
import type { Effect } from "../../src/ir/effect.ts";
import { UNKNOWN } from "../../src/ir/invocation.ts";
import { EMPTY_SYSTEM } from "../../src/ir/system.ts";
import { effectsOfScript } from "../../src/shell/effects.ts";

/** The effects of one kind of a script that starts at the project's root. */
export const effectsOf = <Kind extends Effect["kind"]>(kind: Kind, script, system = EMPTY_SYSTEM) =>
  effectsOfScript(script, system.root, system).filter(
    (effect): effect is Extract<Effect, { kind: Kind }> => effect.kind === kind,
  );

/** The words of each command, with `?` for what is unknown. */
export const commandsOf = (script, system = EMPTY_SYSTEM) =>
  effectsOf("command", script, system).map(({ invocation }) =>
    invocation.argv.map((word) => word.replaceAll(UNKNOWN, "?")),
  );

/** Each path as `write a.txt`, and with `/**` after one that goes with all that is in it. */
export const pathsOf = (script, system = EMPTY_SYSTEM) =>
  effectsOf("path", script, system).map(
    ({ access, path, recursive }) => `${access} ${pathWithin(system.root, path) ?? path}${recursive ? "/**" : ""}`,
  );

export const causesOf = (script, system = EMPTY_SYSTEM) =>
  effectsOf("unresolved", script, system).map(({ cause }) => cause);
