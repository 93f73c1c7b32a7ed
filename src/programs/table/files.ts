import { once } from "../../base/collections.ts";
import { compress, sevenZip, tar, unzip, zip } from "../behaviours/archives.lazy.ts";
import { fd } from "../behaviours/fd.lazy.ts";
import { find } from "../behaviours/find.ts";
import { basename, dirname, ls, mktemp, pwd, realpath, which } from "../behaviours/output.ts";
import { rsync, secureCopy } from "../behaviours/remote-copies.lazy.ts";
import { copy, link, move } from "../behaviours/transfers.ts";
import type { Table } from "../program.ts";
import * as does from "../behaviours/files.ts";

const TRANSFER = `-t|--target-directory= -T|--no-target-directory -S|--suffix= -f|--force -i|--interactive
  -n|--no-clobber -v|--verbose`;

/** Programs that make, copy, pack and delete files. */
export const FILE_TOOLS = once((): Table => ({
  pwd: { does: pwd },
  dirname: { does: dirname },
  basename: { does: basename },
  realpath: { does: realpath },
  ls: { usage: "-a|--all -R|--recursive -I|--ignore= -w|--width=", does: ls },
  "rm|grm": {
    usage: "-r|-R|--recursive -f|--force -d|--dir -v|--verbose --no-preserve-root +prefixes",
    does: does.remove,
  },
  "trash|trash-put": { does: does.trash },
  "rmdir|unlink": { does: does.unlink },
  mkfifo: "<write>...",
  shred: {
    usage: "-n|--iterations= -s|--size= -u|--remove -z|--zero -f|--force --random-source= <write>...",
    does: does.overwrite,
  },
  mktemp: { usage: "-p|--tmpdir=write -t= --suffix= <write>", does: mktemp },
  rename: "-n|--no-act <_> <write>... +reads-if:-n",
  chattr: "+plus <write>...",
  "rd|del|erase|Remove-Item": { usage: "+single-dash", does: does.removeOnWindows },
  mkdir: "-p|--parents -m|--mode= <write>...",
  touch: { usage: "-d|--date= -t= -r|--reference= -c|--no-create", does: does.touch },
  which: { does: which },
  truncate: "-s|--size= -r|--reference= <write>...",
  cp: { usage: `${TRANSFER} -r|-R|--recursive -a|--archive -u|--update`, does: copy },
  mv: { usage: `${TRANSFER} -u|--update`, does: move },
  ln: { usage: `${TRANSFER} -s|--symbolic -n|--no-dereference|--no-target-directory`, does: link },
  install: { usage: `${TRANSFER} -m|--mode= -o|--owner= -g|--group= -d|--directory`, does: copy },
  "chmod|chown|chgrp": { usage: "-R|--recursive -v|--verbose --reference= --from=", does: does.changeMode },
  dd: { does: does.dd },
  "find|gfind": {
    usage: `-name= -iname= -path= -ipath= -wholename= -regex= -iregex= -type= -maxdepth= -mindepth= -mtime= -mmin=
      -atime= -ctime= -newer= -size= -perm= -user= -group= -printf= -fprint= +single-dash`,
    does: find,
  },
  "fd|fdfind": {
    usage: `-e|--extension= -t|--type= -d|--max-depth= -E|--exclude= -H|--hidden -I|--no-ignore -u|--unrestricted -g|--glob
      -F|--fixed-strings -p|--full-path -i|--ignore-case -s|--case-sensitive -S|--size= -j|--threads= -c|--color=
      -o|--owner= --min-depth= --changed-within= --changed-before= --max-results= --search-path= --base-directory=cd
      -x|--exec=rest -X|--exec-batch=rest`,
    does: fd,
  },
  "tar|gtar|bsdtar": {
    usage: `-f|--file= -C|--directory= -c|--create -x|--extract|--get -t|--list -r|--append -u|--update -z|--gzip
      -v|--verbose -O|--to-stdout -T|--files-from=read -X|--exclude-from=read -I|--use-compress-program= --exclude=
      --strip-components= --transform= --owner= --group= +bare-cluster`,
    does: tar,
  },
  zip: {
    usage: "-r|--recurse-paths -m|--move -x|--exclude=rest -i|--include=rest -P=password <write> <_>...",
    does: zip,
  },
  "7z|7za": {
    usage: "-o=write -p=?password -x=?",
    commands: { "a|u": { usage: "<write> <_>...", does: sevenZip }, "x|e|l|t": "<read>" },
  },
  unzip: { usage: "-d=write -x=rest -P=password <read>", does: unzip },
  "zstd|unzstd": "-o=write -T=? -D=read <read>... +writes-if:--rm",
  link: { does: link },
  "gzip|gunzip|bzip2|bunzip2|xz|unxz": {
    usage: `-c|--stdout -d|--decompress -k|--keep -l|--list -t|--test -S|--suffix= -T=
    -r|--recursive <write>... +reads-if:-c,-k,-l,-t`,
    does: compress,
  },
  rsync: {
    usage: `-a|--archive -r|--recursive -n|--dry-run -v|--verbose -z|--compress -e|--rsh= -f|--filter= --exclude=
      --include= --exclude-from=read --include-from=read --files-from=read --chmod= --chown= --port= --timeout=
      --bwlimit= --link-dest= --backup-dir= --log-file=write
      --delete|--del|--delete-before|--delete-during|--delete-delay|--delete-after|--delete-excluded`,
    does: rsync,
  },
  scp: { usage: "-r|--recursive -i= -P= -o= -F= -J= -l= -c= -S=", does: secureCopy },
}));
