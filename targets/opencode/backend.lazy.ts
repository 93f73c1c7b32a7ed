import {
  type ForeignEntry,
  type HostSetup,
  type ImportResult,
  jsonValue,
  switchedOffIn,
} from "../../src/backend/host-setup.ts";
import { commandPattern, entriesInJson, type ImportedAction, textsIn } from "../../src/backend/native/foreign-rules.ts";
import { HOOK_SECONDS, launcherOutput } from "../../src/backend/native/hook-command.ts";
import type { HookWiring, HostBackEnd } from "../../src/backend/target.ts";
import { isRecord } from "../../src/base/collections.ts";
import { LAUNCHER } from "../../src/ir/files.ts";
import { mergeSettings } from "../../src/ir/settings.ts";
import { OPENCODE_PLUGIN } from "./info.ts";
import renderPlugin from "./plugin.hbs";

const wiring: HookWiring = {
  host: "opencode",
  trustStep: "Restart OpenCode, which loads its plugins only when it starts.",
  caveat:
    "Spend is not counted, and an approval takes a code. `opencode run` ends without a check that is required only at a stop, and `--pure` skips the plugin.",
  emit(policy) {
    const hooksRequired = String(mergeSettings(policy.layers).hooksRequired);
    const text = renderPlugin({ hooksRequired, launcher: LAUNCHER, timeoutMs: HOOK_SECONDS * 1000 });
    return [{ kind: "file", path: OPENCODE_PLUGIN, text }, launcherOutput(policy)];
  },
};

const ACTIONS = ["allow", "ask", "deny"];
const SWITCHES = ["OPENCODE_DISABLE_PROJECT_CONFIG", "OPENCODE_PURE"];

/** OpenCode's `*` crosses `/`. Ours does so only as `**`, which has to be a whole segment. */
function pathPattern(glob: string): string | undefined {
  const pattern = glob.replace(/^\*+\//, "**/").replace(/\/\*+$/, "/**");
  if (/^\*+$/.test(glob)) return "**";
  if (/[{}]|[^*]\*+[^*]*\//.test(pattern.replace(/^\*\*\//, ""))) return undefined;
  return pattern.startsWith("*") || pattern.includes("/") ? pattern.replace(/^\/(?!\/)/, "//") : `/${pattern}`;
}

/** Whether two patterns may match one text: the literal start of one continues that of the other. */
function mayOverlap(a: string, b: string): boolean {
  const [first = "", second = ""] = [a, b].map((pattern) => pattern.split(/ ?[*?]/, 1)[0]);
  return first.startsWith(second) || second.startsWith(first);
}

function ruleOf(tool: string, pattern: string, exceptions: readonly string[], action: ImportedAction): ImportResult {
  if (tool !== "bash" && tool !== "edit" && tool !== "read") {
    if (pattern !== "*" || exceptions.length > 0 || !/^[a-z]+$/.test(tool))
      return `no rule can say this of \`${tool}\``;
    return { capability: tool === "webfetch" ? "net.fetch" : `tool.${tool}`, action };
  }
  const [own, ...others] = [pattern, ...exceptions].map(tool === "bash" ? commandPattern : pathPattern);
  if (own === undefined || others.includes(undefined))
    return "it, or a later exception to it, has no form as a pattern";
  const except = others.length > 0 ? textsIn(others) : undefined;
  return tool === "bash"
    ? { command: own, except, action }
    : { paths: own, except, access: [tool === "read" ? "read" : "write"], action };
}

/** The last matching pattern wins, so each later and milder one is an exception. */
function entriesOf(text: string): Omit<ForeignEntry, "file">[] {
  const permission = jsonValue(text, "permission");
  return Object.entries(isRecord(permission) ? permission : { "*": permission }).flatMap(([tool, table]) => {
    const rows = Object.entries(isRecord(table) ? table : { "*": table }).map(([pattern, value]) => {
      return { pattern, value, rank: ACTIONS.indexOf(String(value)) };
    });
    return rows.flatMap(({ pattern, value, rank }, at) => {
      if (rank <= 0) return [];
      const exceptions = rows
        .slice(at + 1)
        .flatMap((later) => (later.rank < rank && mayOverlap(pattern, later.pattern) ? later.pattern : []));
      const result = ruleOf(tool, pattern, exceptions, value === "deny" ? "block" : "require_approval");
      return { entry: `${tool} ${JSON.stringify(pattern)}: ${ACTIONS[rank]}`, result };
    });
  });
}

const setup: HostSetup = {
  checkMachine: ({ env }) =>
    SWITCHES.flatMap((name) => (/^(?:1|true)$/i.test(env[name] ?? "") ? switchedOffIn("the environment", name) : [])),
  // Only OpenCode can load the plugin, so the probe runs the command that the plugin runs.
  probe: (message) => ({
    command: `node ${LAUNCHER} hook opencode`,
    message: { ...message, hook_event_name: "tool.execute.before" },
  }),
  foreignEntries: (files) =>
    ["opencode.json", "opencode.jsonc"].flatMap((file) => entriesInJson(files, file, entriesOf)),
};

/** There is no target: a project's `permission` table replaces the user's own denials, and so could grant. */
export const backEnd = (): HostBackEnd => ({ wiring, setup });
