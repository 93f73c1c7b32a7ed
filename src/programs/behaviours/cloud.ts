// A cloud has hundreds of services, so a command is taken to delete by its verb, whatever the service.
import { capability } from "../path-effects.ts";
import type { Behaviour, ProgramCall } from "../program.ts";

const DELETING_VERB =
  /^(?:(?:(?:batch|bulk|admin|force)-)?(?:delete|destroy|terminate|purge|deregister)(?:-.*|file)?|rm|rb|del|schedule-key-deletion|close-account)$/;
/** The words after one of these are names, so `describe delete-queue` deletes nothing. */
const OTHER_VERB =
  /^(?:(?:list|describe|get|show|create|update|set|add|remove)(?:-.*)?|ls|cp|mv|cat|copy|read|deploy|start|stop|restart|ssh|scp|call|invoke|execute|submit|publish|put|upload|download|search|sync|rsync|shell|console)$/;
/** These groups of commands are about the client itself. */
const LOCAL_GROUP = /^(?:help|find|config|configure|components|extension|plugins|alias|auth|context|cache)$/;
const DELETING_SYNC = [
  "--delete",
  "--delete-removed",
  "--delete-unmatched-destination-objects",
  "--delete-destination",
  "--remove",
];

/** The groups and the verb, of which `depth` words at most are typed. `apps:destroy` is one word. */
function commandPath(call: ProgramCall, depth: number): string[] {
  const words = [...call.subcommand, ...call.certainOperands().map(({ text }) => text)];
  const [first = "", ...rest] = words.slice(/^(?:alpha|beta)$/.test(words[0] ?? "") ? 1 : 0).slice(0, depth);
  return [...first.split(":"), ...rest];
}

function onlyAsks(call: ProgramCall): boolean {
  const asksForHelp = call.has("--help", "--generate-cli-skeleton") || call.operands.at(-1)?.text === "help";
  return asksForHelp || call.has("--dry-run", "--dryrun");
}

function deletes(call: ProgramCall, path: readonly string[]): boolean {
  // A first word may be a group that is named like a verb, as in `gcloud deploy targets delete`.
  const isVerb = (word: string, at: number): boolean =>
    DELETING_VERB.test(word) ||
    ((at > 0 || !["gcloud", "az"].includes(call.program)) && (OTHER_VERB.test(word) || word === "mirror"));
  const at = path.findIndex(isVerb);
  const verb = path[at] ?? "";
  // Deeper down, `remove` takes a member or a setting away from a resource that stays.
  if (verb === "remove") return at <= 1;
  if (!["sync", "rsync", "mirror"].includes(verb)) return DELETING_VERB.test(verb);
  const isOff = call.valuesOf("--delete-destination").some(({ text }) => text === "false");
  return call.program === "rclone" || (call.has(...DELETING_SYNC) && !isOff);
}

/** Gives `cloud.delete`. The verb is among the first `depth` operands. */
export function cloudClient(depth = Infinity): Behaviour {
  return (call) => {
    const path = commandPath(call, depth);
    if (LOCAL_GROUP.test(path[0] ?? "") || onlyAsks(call) || !deletes(call, path)) return [];
    return [capability("cloud.delete", { program: call.program })];
  };
}
