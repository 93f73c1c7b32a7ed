import { once } from "../../base/collections.ts";
import { applyPatch } from "../behaviours/patches.lazy.ts";
import * as does from "../behaviours/windows.lazy.ts";
import type { Table } from "../program.ts";

const AS_APPLY_PATCH = "--codex-run-as-apply-patch";

/** The shells and programs of Windows. Cmdlets and the commands that are built into `cmd` are in `shell/powershell`. */
export const WINDOWS = once((): Table => ({
  "powershell|pwsh": { usage: "+single-dash +open", does: does.powerShell },
  cmd: { usage: "+single-dash +open", does: does.cmd },
  wsl: "-d|--distribution= -u|--user= --cd= --shell-type= -e|--exec=command <command>",
  // On Windows, `apply_patch` is a batch file that runs this.
  codex: {
    usage: `${AS_APPLY_PATCH} +open`,
    does: (call) => (call.has(AS_APPLY_PATCH) ? applyPatch(call) : []),
  },
  findstr: { does: does.findstr },
  xcopy: { does: does.xcopy },
  robocopy: { does: does.robocopy },
}));
