import { once } from "../../base/collections.ts";
import * as does from "../behaviours/shells.ts";
import type { Table } from "../program.ts";

/** Shells and their builtins. `src/shell/bash/builtins.ts` has what a builtin does to the shell's state. */
export const SHELLS = once((): Table => ({
  "cd|pushd|popd|unset|shift|exit|return|getopts": "",
  "sh|bash|zsh|dash|ksh|ash|mksh": {
    usage: "-o|+o= -O|+O= -l|--login --rcfile|--init-file=read +plus <rest>",
    does: does.shell,
  },
  fish: { usage: "-c|--command=script <rest>", does: does.fish },
  "source|.": { usage: "<rest>", does: does.source },
  eval: { usage: "<rest>", does: does.evaluate },
  trap: { usage: "<rest>", does: does.trap },
  "command|builtin": { usage: "<rest>", does: does.runInShell },
  exec: "-a= <command>",
  set: "-o|+o= +plus <rest>",
  read: "-a= -d= -i= -n= -N= -p= -t= -u=",
  "mapfile|readarray": "-d= -n= -O= -s= -u= -C= -c=",
}));
