import { pathWithin } from "../../src/base/paths.ts";
import type { Effect } from "../../src/ir/effect.ts";
import { UNKNOWN } from "../../src/ir/invocation.ts";
import { EMPTY_WORLD } from "../../src/ir/world.ts";
import { effectsOfScript } from "../../src/shell/effects.ts";

/** The effects of one kind of a script that starts at the project's root. */
export const effectsOf = <Kind extends Effect["kind"]>(kind: Kind, script, world = EMPTY_WORLD) =>
  effectsOfScript(script, world.root, world).filter(
    (effect): effect is Extract<Effect, { kind: Kind }> => effect.kind === kind,
  );

/** The words of each command, with `?` for what is unknown. */
export const commandsOf = (script, world = EMPTY_WORLD) =>
  effectsOf("command", script, world).map(({ invocation }) =>
    invocation.argv.map((word) => word.replaceAll(UNKNOWN, "?")),
  );

/** Each path as `write a.txt`, and with `/**` after one that goes with all that is in it. */
export const pathsOf = (script, world = EMPTY_WORLD) =>
  effectsOf("path", script, world).map(
    ({ access, path, recursive }) => `${access} ${pathWithin(world.root, path) ?? path}${recursive ? "/**" : ""}`,
  );

export const causesOf = (script, world = EMPTY_WORLD) =>
  effectsOf("unresolved", script, world).map(({ cause }) => cause);
