import { uniqueBy } from "../base/collections.ts";
import { pathWithin, resolvePath } from "../base/paths.ts";
import { hasWrittenRules } from "../engine/index-keys.ts";
import type { LoadedPolicy } from "../engine/loaded-policy.ts";
import { policiesAt } from "../engine/policy-scope.ts";
import type { AfterTool, BeforeTool, EventOrigin, FileOperation, ToolOperation } from "../host/events.ts";
import { portablePath } from "../io/files.ts";
import type { Request, ToolRequest } from "../ir/request.ts";
import type { System } from "../ir/system.ts";
import { patchEffects } from "../programs/patch.ts";
import { readsOfGlob, readsOfSearch } from "./globbed-reads.ts";
import { mcpCapabilities } from "./mcp-names.ts";

/**
 * The path, relative to `folder` if it lies inside, so that a logged request means the same in another copy of the
 * project.
 */
function fromFolder(folder: string, path: string): string {
  const within = pathWithin(folder, path);
  // To the engine, a path that starts with `~` lies in the home folder.
  return within === undefined || within.startsWith("~") ? path : within || ".";
}

function absolute({ home }: System, cwd: string, typed: string): string {
  const isInHome = typed === "~" || typed.startsWith("~/") || typed.startsWith("~\\");
  return isInHome ? resolvePath(home, `.${typed.slice(1)}`) : resolvePath(cwd, typed);
}

export function contextOf({ host, cwd }: EventOrigin, system: System, folder = "."): Request["context"] {
  return { host, cwd: fromFolder(system.root, absolute(system, portablePath(cwd), folder)) };
}

/** The hosts fetch with a WHATWG parser, so the same parser decides which machine a URL names. */
function fetchInput(url: string): Request["input"] {
  const host = URL.canParse(url) ? new URL(url).hostname.replace(/\.$/, "") : "";
  return host === "" ? { url } : { url, host };
}

function writtenBy({ text, replacements, deletes }: FileOperation): ToolRequest["write"] {
  return {
    content: text === undefined ? undefined : () => ({ text, appends: false }),
    edit: replacements && (() => ({ replacements })),
    deletes,
  };
}

function requestsOfOperation(operation: ToolOperation, event: EventOrigin, policy: LoadedPolicy): Request[] {
  const { system } = policy;
  const cwd = portablePath(event.cwd);
  const context = contextOf(event, system);
  const readsWith = (named: string, found: readonly Request[]): Request[] =>
    uniqueBy([{ read: absolute(system, cwd, named), context }, ...found], ({ read }) => read).map((each) =>
      each.read === undefined ? each : { ...each, read: fromFolder(cwd, each.read) },
    );
  const writeOf = (path: string, write: ToolRequest["write"]): ToolRequest =>
    policiesAt(policy, path).some(hasWrittenRules)
      ? { path: fromFolder(cwd, path), context, write }
      : { path: fromFolder(cwd, path), context };
  switch (operation.kind) {
    case "shell": {
      const { shell, script, folder } = operation;
      const isPowerShell = shell === "powershell" || (shell === "system" && process.platform === "win32");
      return [{ [isPowerShell ? "powershell" : "shell"]: script, context: contextOf(event, system, folder) }];
    }
    case "patch":
      return patchEffects(operation.patch, cwd).map(({ path, content, edit, deletes }) =>
        writeOf(path, { content, edit, deletes }),
      );
    case "write":
    case "read":
      return (operation.resolve?.(cwd, system) ?? [operation.path])
        .map((typed) => absolute(system, cwd, typed))
        .map((path) =>
          operation.kind === "read" ? { read: fromFolder(cwd, path), context } : writeOf(path, writtenBy(operation)),
        );
    case "read_glob":
      return readsWith(operation.glob, readsOfGlob(operation, policy, context));
    case "search": {
      const path = absolute(system, cwd, operation.path);
      return readsWith(path, readsOfSearch({ ...operation, path }, policy, context));
    }
    case "fetch":
      return [{ capability: "net.fetch", input: fetchInput(operation.url), context }];
  }
}

/** The requests that a tool call amounts to, with one operation in each. */
export function requestsOf(event: BeforeTool | AfterTool, policy: LoadedPolicy): Request[] {
  const { name, mcpTools, input, operations } = event.call;
  const policies = policiesAt(policy, portablePath(event.cwd));
  const capabilities = mcpTools.length > 0 ? mcpCapabilities(mcpTools, policies) : [`tool.${name}`];
  // A tool is judged by its operations, and by its name only where a rule names tools. Otherwise an allowlist of `*`
  // except `git.*` would let `git status` pass in `check`, and refuse it here as `tool.Bash`.
  const isNamed = policies.some(({ ruleIndex }) =>
    ["use tool.", `use tool.${name}`].some((key) => ruleIndex.rulesAt(key).length > 0),
  );
  const context = contextOf(event, policy.system);
  const byName =
    operations.length === 0 || isNamed ? capabilities.map((capability) => ({ capability, input, context })) : [];
  return [...operations.flatMap((operation) => requestsOfOperation(operation, event, policy)), ...byName];
}
