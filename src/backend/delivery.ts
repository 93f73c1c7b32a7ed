// Checks that each host will load the files that we generate for it. A file that it will not load enforces nothing.
import { unique } from "../base/collections.ts";
import { type ProjectFiles, readableFile } from "../base/project-files.ts";
import { hooksDisabled, ignoredSettings } from "../diagnostics/catalogue/hosts.ts";
import { ignoredOutput, linkedOutput } from "../diagnostics/catalogue/outputs.ts";
import { type Checked, type Diagnostic, startOf } from "../diagnostics/diagnostic.ts";
import { LAUNCHER, POLICY_DOCUMENT } from "../ir/files.ts";
import type { Policy } from "../ir/policy.ts";
import type { Generated } from "./generate.ts";
import type { Enforcement, HookWiring } from "./target.ts";

/** The codes of the diagnostics which mean that a host will not load the file in their first label. */
const UNLOADED_FILE_CODES = [ignoredOutput.code, linkedOutput.code, ignoredSettings.code];

function inspectFiles({ outputs }: Generated, files: ProjectFiles, rewritesGitignore: boolean): Diagnostic[] {
  const paths = unique([POLICY_DOCUMENT, ...outputs.map(({ path }) => path)]).filter((path) => files.has(path));
  const repository = files.repository?.();
  // Git answers by the .gitignore on disk, which may be about to gain its line for the launcher.
  const untracked = paths.filter((path) => !repository?.tracks(path) && !(path === LAUNCHER && rewritesGitignore));
  const ignored = untracked.length > 0 ? (repository?.ignored(untracked) ?? []) : [];
  // Git may check a link out as a text file. For an AGENTS.md that is not reported, since the block is in the link's
  // target.
  const isLinkAsText = (path: string): boolean => readableFile(files, path)?.link === "text";
  const linked = unique(outputs.flatMap(({ kind, path }) => (kind !== "block" && isLinkAsText(path) ? path : [])));
  return [
    ...ignored.map((path) => ignoredOutput({ path }, startOf(path))),
    ...linked.map((path) => linkedOutput({ path }, startOf(path))),
  ];
}

function withObstacles(
  { level, reason }: Enforcement,
  native: string | undefined,
  hook: string | undefined,
  isWired: boolean,
): Enforcement {
  const obstacle = level === "hook" ? hook : level === "advisory" ? undefined : native;
  if (obstacle === undefined) return { level, reason };
  return { level: isWired && hook === undefined ? "hook" : "advisory", reason: obstacle };
}

/** `files` is the project as it will be once the outputs are written. */
export function checkDelivery(
  generated: Generated,
  policy: Policy,
  files: ProjectFiles,
  rewritesGitignore = false,
): Checked<Generated> {
  const ofTargets = generated.emissions.flatMap(({ target }) => target.inspect?.(files, policy) ?? []);
  const ofWirings = generated.wirings.map((wiring) => wiring.inspect?.(files, policy) ?? []);
  const diagnostics = [...ofTargets, ...ofWirings.flat(), ...inspectFiles(generated, files, rewritesGitignore)];
  const obstacleTo = (paths: readonly string[]): string | undefined =>
    diagnostics.find(
      ({ code, labels }) => UNLOADED_FILE_CODES.includes(code) && paths.includes(labels[0]?.span.file ?? ""),
    )?.message;

  const wirings = generated.wirings.map((wiring, at) => {
    const switchedOff = ofWirings[at]?.find(({ code }) => code === hooksDisabled.code)?.message;
    return { ...wiring, obstacle: obstacleTo([...wiring.paths, POLICY_DOCUMENT]) ?? switchedOff };
  });
  const emissions = generated.emissions.map((emission) => {
    const native = obstacleTo(emission.outputs.map(({ path }) => path));
    const wiring = wirings.find(({ host }) => host === emission.target.name);
    const enforcementOf: typeof emission.enforcementOf = (rule) =>
      withObstacles(emission.enforcementOf(rule), native, wiring?.obstacle, wiring !== undefined);
    return { ...emission, enforcementOf };
  });
  return { value: { ...generated, emissions, wirings }, diagnostics };
}

/** The findings about the project's settings which say that a host will not run the hook. */
export function hookObstacles(wiring: HookWiring, files: ProjectFiles, policy: Policy): Diagnostic[] {
  const found = wiring.inspect?.(files, policy) ?? [];
  return found.filter(({ code }) => code === hooksDisabled.code || code === ignoredSettings.code);
}
