import { once } from "../../base/collections.ts";
import * as does from "../behaviours/windows.ts";
import type { Table } from "../program.ts";

/** The shells and programs of Windows. Cmdlets and the commands that are built into `cmd` are in `shell/powershell`. */
export const WINDOWS = once((): Table => ({
  "powershell|pwsh": { usage: "+single-dash +open", does: does.powerShell },
  cmd: { usage: "+single-dash +open", does: does.cmd },
  wsl: "-d|--distribution= -u|--user= --cd= --shell-type= -e|--exec=command <command>",
  findstr: { does: does.findstr },
  xcopy: { does: does.xcopy },
  robocopy: { does: does.robocopy },
}));
