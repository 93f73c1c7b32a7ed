import { once } from "../../base/collections.ts";
import { parallel, watch, xargs } from "../behaviours/repeaters.ts";
import * as does from "../behaviours/wrappers.ts";
import type { Table } from "../program.ts";

/** Programs whose job is to run another. */
export const WRAPPERS = once((): Table => ({
  "nohup|setsid|unbuffer|chronic|busybox|noglob|nocorrect|winpty|ccache|sccache|fakeroot|torsocks|rlwrap": "<command>",
  corepack: { usage: "<command>", commands: { "enable|disable|install|prepare|use|up|pack|cache": "" } },
  "proxychains|proxychains4": "-f=read <command>",
  arch: "-arch= -d= -e= +single-dash <command>",
  xcrun: "-sdk= -toolchain= -f|-find= +single-dash <command>",
  sshpass: "-p=password -f=read -d= -P= -e=? <command>",
  chroot: "--userspec= --groups= <_> <command>",
  "systemd-run": "-u|--unit= -p|--property= -E|--setenv= --uid= --gid= --working-directory=cd <command>",
  tmux: {
    usage: "-L= -S= -f=read +own-options",
    commands: {
      "new-session|new|new-window|neww|split-window|splitw": {
        usage: "-s= -n= -t= -c=cd -e= -F= -l= -x= -y= <rest>",
        does: does.runInWindow,
      },
    },
  },
  screen: "-S= -c=read -h= -p= -t= -T= -r=rest -x=rest -X=rest -ls=rest -list=rest -wipe=rest -Logfile=write <command>",
  env: {
    usage: "-u|--unset= -C|--chdir=cd -S|--split-string= -a|--argv0= -P= -i|--ignore-environment <rest>",
    does: does.env,
  },
  "sudo|doas": {
    usage: `-u|--user= -g|--group= -h|--host= -p|--prompt= -C|--close-from= -D|--chdir=cd -R|--chroot= -r|--role=
      -t|--type= -T|--command-timeout= -U|--other-user= -E|--preserve-env -n|--non-interactive -i|--login -s|--shell
      -l|--list -e|--edit -S|--stdin <rest> +password-input:-S`,
    does: does.sudo,
  },
  su: { usage: "-c|--command=script -s|--shell= -g|--group=", does: does.su },
  runuser: "-c|--command=script -u|--user= -g|--group= <command>",
  pkexec: "--user= <command>",
  "gosu|su-exec|chrt|taskset|faketime": "<_> <command>",
  time: "-f|--format= -o|--output=write <command>",
  "timeout|gtimeout": "-k|--kill-after= -s|--signal= <_> <command>",
  nice: "-n|--adjustment= <command>",
  ionice: "-c|--class= -n|--classdata= <command>",
  stdbuf: "-i|--input= -o|--output= -e|--error= <command>",
  caffeinate: "-t= -w= <command>",
  flock: "-w|--timeout= -E|--conflict-exit-code= -c|--command=script <_> <command>",
  "strace|ltrace": "-e= -o=write -p= -s= -u= -E= <command>",
  valgrind: "<command>",
  "ssh-agent": "-a= -E= -O= -P= -t= <command>",
  "dbus-run-session": "--config-file=read <command>",
  "xvfb-run": "-s|--server-args= -n|--server-num= -e|--error-file=write <command>",
  script: "-c|--command=script <write> <command>",
  watch: { usage: "-n|--interval= -d|--differences=? -q|--equexit= -x|--exec <rest>", does: watch },
  entr: "<command>",
  rtk: { usage: "<rest>", does: does.rtk },
  xargs: {
    usage: `-I= -J= -i|--replace=? -n|--max-args= -L= -l|--max-lines=? -P|--max-procs= -s|--max-chars= -E= -e|--eof=?
      -R= -S= -d|--delimiter= -a|--arg-file=read -0|--null -r|--no-run-if-empty --process-slot-var= <rest>
      +prefixes`,
    does: xargs,
  },
  parallel: {
    usage: `-j|-P|--jobs= -n|--max-args= -N= -a|--arg-file=read -0|--null -d|--delimiter= -q|--quote --halt= --delay=
      --timeout= --retries= --colsep= --joblog=write <rest>`,
    does: parallel,
  },
  hyperfine: { usage: "-w|--warmup= -r|--runs= -n|--command-name= -p|--prepare=script +open", does: does.runEach },
  direnv: { commands: { exec: "<_> <command>" } },
  "mise|rtx": { commands: { "exec|x": { usage: "-c|--command=script -C|--cd=cd", does: does.runAfterDashes } } },
  "asdf|rbenv|pyenv|nodenv": { commands: { exec: "<command>" } },
  nvm: { commands: { exec: { usage: "<rest>", does: does.runUnderVersion } } },
  "fnm|volta": { usage: "--using= --node= --npm= --pnpm= --yarn=", commands: { "exec|run": "<command>" } },
  devbox: { commands: { run: { does: does.runAfterDashes } } },
  "op|doppler|infisical|dotenvx": { usage: "+open", commands: { run: { does: does.runAfterDashes } } },
  "aws-vault": { usage: "+open", commands: { exec: { does: does.runAfterDashes } } },
  nix: { usage: "-c|--command=command +open" },
  "nix-shell": "--run|--command=script -p|--packages +open",
}));
