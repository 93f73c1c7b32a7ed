import { once } from "../../base/collections.ts";
import { pacman } from "../behaviours/packages.ts";
import { formatDisk, formatsDevice, formatsOn, formatsWith, makeFileSystem } from "../behaviours/system.ts";
import type { Table } from "../program.ts";

const PACKAGES = "<package>...";

/** Disks, processes and the system's package managers. */
export const SYSTEM = once((): Table => ({
  "mkfs|mke2fs|mkdosfs|mkntfs|mkexfatfs": { usage: "-t|--type= +open", does: makeFileSystem },
  "newfs|blkdiscard|diskpart|Format-Volume|Clear-Disk": { usage: "+open", does: formatDisk },
  "format|format.com|FORMAT": { does: formatsOn(/^[a-z]:[\\/]?$/i) },
  wipefs: { usage: "-a|--all -o|--offset= -t|--types= -n|--no-act -f|--force", does: formatsWith("-a", "-o") },
  sgdisk: {
    usage: "-Z|--zap-all -z|--zap -o|--clear -d|--delete= -n|--new=",
    does: formatsWith("-Z", "-z", "-o", "-d", "-n"),
  },
  "fdisk|sfdisk|gdisk|cfdisk|mkswap|pvcreate": { usage: "-l|--list -d|--dump", does: formatsDevice },
  parted: { usage: "-s|--script -a|--align=", does: formatsOn(/^(?:mklabel|mktable|mkpart|rm)$/) },
  diskutil: {
    does: formatsOn(/^(?:erase\w+|(?:zero|random|partition)Disk|secureErase|reformat|delete(?:Container|Volume))$/i),
  },
  cryptsetup: { usage: "+open", does: formatsOn(/^(?:luksFormat|luksErase|erase)$/) },
  zfs: { commands: { destroy: "-n|--dry-run" } },
  "apt|apt-get|aptitude": {
    usage: "-y|--yes|--assume-yes -o|--option= -t|--target-release= -q|--quiet",
    commands: { install: PACKAGES },
  },
  "dnf|yum|microdnf|zypper": {
    usage: "-y|--assumeyes --enablerepo= --disablerepo= --setopt=",
    commands: { "install|in": PACKAGES },
  },
  "pacman|yay|paru": { usage: "-S|--sync -s|--search -i|--info -l|--list -g|--groups", does: pacman },
  apk: { usage: "-t|--virtual= -X|--repository=", commands: { add: PACKAGES } },
  "brew|port|snap|choco|scoop|winget": {
    usage: "--channel= --version=",
    commands: { install: PACKAGES, "uninstall|remove|rm": "" },
  },
  "passwd|chpasswd": "+open +password-input",
  "useradd|usermod": "-p|--password=password +open",
  htpasswd: "-C= <_> <password>... +password-input:-i",
  kill: "-s|--signal= -n= -9|-KILL|-SIGKILL -15|-TERM|-SIGTERM +single-dash",
  "pkill|killall": "-9|-KILL|-SIGKILL -15|-TERM|-SIGTERM -HUP -INT -f|--full -x|--exact -u|--user= --signal=",
  systemctl: "-t|--type= -p|--property= -H|--host= -n|--lines= --state=",
}));
