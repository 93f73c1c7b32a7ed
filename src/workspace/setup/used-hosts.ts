import { BACK_END } from "../../../targets/back-end.ts";
import { HOSTS } from "../../../targets/index.ts";
import type { ProjectFiles } from "../../base/project-files.ts";
import { AGENTS_FILE } from "../../ir/files.ts";
import { HOST_NAMES, type HostName } from "../../ir/settings.ts";

const AGENTS_TARGET = "agents-md";

/** The hosts that the project has files for. */
export function hostsUsedBy(files: ProjectFiles): HostName[] {
  return HOST_NAMES.filter((name) => HOSTS[name].markers.some((marker) => files.has(marker)));
}

/** The targets for the hosts that the project uses or wires. Empty if there are none, so that the default applies. */
export function targetsFor(files: ProjectFiles, wired: readonly HostName[]): string[] {
  const wanted = [...hostsUsedBy(files), ...wired].flatMap(
    (name) => HOSTS[name].backEnd().setup?.targets ?? AGENTS_TARGET,
  );
  if (wanted.length > 0 && files.has(AGENTS_FILE)) wanted.push(AGENTS_TARGET);
  return BACK_END.targets.map(({ name }) => name).filter((name) => wanted.includes(name));
}
