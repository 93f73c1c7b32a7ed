import * as does from "../behaviours/wrappers.ts";
import type { Table } from "../program.ts";

/** Shells, and programs whose job is to run another. */
export const WRAPPERS: Table = {
  "sh|bash|zsh|dash|ksh|ash|mksh": {
    usage: "-o|+o= -O|+O= -l|--login --rcfile|--init-file=read +plus <rest>",
    does: does.shell,
  },
  fish: "-c|--command=script <rest>",
  "source|.": { usage: "<rest>", does: does.source },
  eval: { usage: "<rest>", does: does.evaluate },
  trap: { usage: "<rest>", does: does.trap },
  "command|builtin": { usage: "<rest>", does: does.runInShell },
  "cd|pushd|popd|unset|shift|exit|return|getopts": "",
  set: "-o|+o= +plus <rest>",
  read: "-a= -d= -i= -n= -N= -p= -t= -u=",
  "mapfile|readarray": "-d= -n= -O= -s= -u= -C= -c=",
  exec: "-a= <command>",
  "nohup|setsid|unbuffer|chronic|busybox|noglob|nocorrect|cross-env|corepack|winpty": "<command>",
  env: { usage: "-u|--unset= -C|--chdir=cd -S|--split-string= -P= -i|--ignore-environment <rest>", does: does.env },
  "sudo|doas": {
    usage: `-u|--user= -g|--group= -h|--host= -p|--prompt= -C|--close-from= -D|--chdir=cd -R|--chroot= -r|--role= -t|--type=
      -T|--command-timeout= -U|--other-user= -E|--preserve-env -n|--non-interactive -i|--login -s|--shell -l|--list
      -e|--edit <rest>`,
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
  "xvfb-run": "-s|--server-args= -n|--server-num= -e|--error-file=write <command>",
  script: "-c|--command=script <write> <command>",
  watch: "-n|--interval= -d|--differences=? <script>",
  entr: "<command>",
  xargs: {
    usage: `-I= -J= -i|--replace=? -n|--max-args= -L= -l|--max-lines=? -P|--max-procs= -s|--max-chars= -E= -e|--eof=? -R= -S=
      -d|--delimiter= -a|--arg-file=read -0|--null -r|--no-run-if-empty <rest>`,
    does: does.xargs,
  },
  parallel: {
    usage: "-j|--jobs= -n|--max-args= -N= -a|--arg-file=read -0|--null --halt= --joblog=write <rest>",
    does: does.parallel,
  },
  concurrently: {
    usage: "-n|--names= -c|--prefix-colors= -p|--prefix= -s|--success= -m|--max-processes=",
    does: does.runEach,
  },
  hyperfine: { usage: "-w|--warmup= -r|--runs= -n|--command-name= -p|--prepare=script +open", does: does.runEach },
  dotenv: "-e=read -f=read -v= -c=? <command>",
  direnv: { commands: { exec: "<_> <command>" } },
  "mise|rtx": { commands: { "exec|x": { usage: "-c|--command=script -C|--cd=cd", does: does.runAfterDashes } } },
  "asdf|rbenv|pyenv|nodenv": { commands: { exec: "<command>" } },
  "op|doppler|infisical|dotenvx": { usage: "+open", commands: { run: { does: does.runAfterDashes } } },
  "aws-vault": { usage: "+open", commands: { exec: { does: does.runAfterDashes } } },
  nix: { usage: "-c|--command=command +open" },
  "nix-shell": "--run|--command=script -p|--packages +open",
};
