import { uniqueBy } from "../base/collections.ts";
import { pathWithin, resolvePath } from "../base/paths.ts";
import type { Judge } from "../engine/decide.ts";
import { portablePath } from "../io/world-paths.ts";
import type { AfterTool, BeforeTool, Deed, EventOrigin } from "../ir/hook-event.ts";
import type { Request } from "../ir/request.ts";
import type { World } from "../ir/world.ts";
import { patchEffects } from "../programs/patch.ts";
import { readsOfGlob, readsOfSearch } from "./globbed-reads.ts";

/** `mcp.mail.sendEmail` and `mcp.gmail.send_message`, and not `mcp.slack.send_message` or `mcp.gmail.list_senders`. */
const SENDS_EMAIL = /^mcp\.(?:.*send[_-]?e?mail|.*e?mail[_-]?send|[^.]*mail[^.]*\.(?:send|reply|forward))(?!er)/i;

/** Relative where it can be, so that a logged request means the same in another copy of the project. */
function fromFolder(folder: string, path: string): string {
  const within = pathWithin(folder, path);
  // To the engine, a path that starts with `~` lies in the home folder.
  return within === undefined || within.startsWith("~") ? path : within || ".";
}

function absolute({ home }: World, cwd: string, typed: string): string {
  return typed === "~" || typed.startsWith("~/") ? resolvePath(home, `.${typed.slice(1)}`) : resolvePath(cwd, typed);
}

export function contextOf({ host, cwd }: EventOrigin, world: World, folder = "."): Request["context"] {
  return { host, cwd: fromFolder(world.root, absolute(world, portablePath(cwd), folder)) };
}

/** The hosts fetch with a WHATWG parser, so that one says which machine a URL means. */
function fetchInput(url: string): Request["input"] {
  const host = URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : "";
  return host === "" ? { url } : { url, host };
}

function requestsOfDeed(deed: Deed, event: EventOrigin, judge: Judge): Request[] {
  const { world } = judge;
  const cwd = portablePath(event.cwd);
  const context = contextOf(event, world);
  const readsWith = (named: string, found: readonly Request[]): Request[] =>
    uniqueBy([{ read: absolute(world, cwd, named), context }, ...found], ({ read }) => read).map((each) =>
      each.read === undefined ? each : { ...each, read: fromFolder(cwd, each.read) },
    );
  switch (deed.kind) {
    case "shell":
      return [{ shell: deed.script, context: contextOf(event, world, deed.folder) }];
    case "patch":
      return patchEffects(deed.patch, cwd).map(({ path }) => ({ path: fromFolder(cwd, path), context }));
    case "write":
      return [{ path: fromFolder(cwd, absolute(world, cwd, deed.path)), context }];
    case "read":
      return [{ read: fromFolder(cwd, absolute(world, cwd, deed.path)), context }];
    case "read_glob":
      return readsWith(deed.glob, readsOfGlob(deed, judge, context));
    case "search": {
      const path = absolute(world, cwd, deed.path);
      return readsWith(path, readsOfSearch({ ...deed, path }, judge, context));
    }
    case "fetch":
      return [{ capability: "net.fetch", input: fetchInput(deed.url), context }];
  }
}

/** The questions that a tool call puts to the policy, one operation in each. */
export function requestsOf(event: BeforeTool | AfterTool, { rulebook, world }: Judge): Request[] {
  const { capability, input, deeds } = event.call;
  const carried = deeds.length === 0 && SENDS_EMAIL.test(capability) ? [capability, "email.send"] : [capability];
  // A tool is judged by its deeds, and by its name only where a rule names tools. Otherwise an allowlist of `*`
  // except `git.*` would let `git status` pass in `check`, and refuse it here as `tool.Bash`.
  const isNamed = ["use tool.", `use ${capability}`].some((key) => rulebook.rulesAt(key).length > 0);
  const uses = deeds.length === 0 || isNamed ? carried : [];
  return [
    ...deeds.flatMap((deed) => requestsOfDeed(deed, event, { rulebook, world })),
    ...uses.map((name) => ({ capability: name, input, context: contextOf(event, world) })),
  ];
}
