// Programs that run a command in a container or on another machine.
//
// Rules about this machine's commands and files do not hold there: "never run `pytest`; use `docker compose exec web
// pytest`" must not stop its own advice. A database client reaches the same data from anywhere, so it alone counts.
import { pathEffects } from "../path-effects.ts";
import type { Argument, Behaviour, ProgramCall, ProgramStep } from "../program.ts";
import { DATABASES } from "../table/databases.ts";

export function isDatabaseClient(program: string): boolean {
  return Object.keys(DATABASES()).some((names) => names.split("|").includes(program));
}

function remoteCommand(argv: readonly Argument[]): ProgramStep[] {
  return argv.length === 0 ? [] : [{ kind: "command", argv, remote: isDatabaseClient }];
}

/** The first operand is the container, the service or the image. */
export function runInContainer({ operands }: ProgramCall): ProgramStep[] {
  return remoteCommand(operands.slice(1));
}

export function runInPod({ argv, operands }: ProgramCall): ProgramStep[] {
  const dashes = argv.findIndex(({ text }) => text === "--");
  return remoteCommand(dashes < 0 ? operands.slice(1) : argv.slice(dashes + 1));
}

/** ssh joins its words into a script. With none, the script is its input. */
export function ssh({ operands, input }: ProgramCall): ProgramStep[] {
  const words = operands.slice(1);
  if (words.length > 0) return [{ kind: "script", words, remote: isDatabaseClient }];
  return input ? [{ kind: "script", words: [input], consumesInput: true, remote: isDatabaseClient }] : [];
}

/** `docker image push` also runs as its short form, `docker push`, so that a rule may name either. */
export function alsoNamed(shortName: string): Behaviour {
  return ({ argv, subcommand: [group] }) => {
    const at = argv.findIndex(({ text }) => text === group);
    return [{ kind: "command", argv: argv.toSpliced(at, 2, { text: shortName }), detached: true }];
  };
}

/** `kubectl create secret generic --from-file=KEY=PATH` reads the file, or each file of the folder. */
export function createFromFiles(call: ProgramCall): ProgramStep[] {
  const files = call.valuesOf("--from-file").map(({ text }) => ({ text: text.slice(text.indexOf("=") + 1) }));
  return pathEffects("read", call.cwd, files, true);
}

/** `minikube kubectl -- delete …` runs the kubectl that it bundles. */
export function bundledKubectl({ argv }: ProgramCall): ProgramStep[] {
  const own = argv.slice(argv.findIndex(({ text }) => text === "kubectl"));
  return [{ kind: "command", argv: own[1]?.text === "--" ? own.toSpliced(1, 1) : own }];
}
