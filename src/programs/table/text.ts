import { once } from "../../base/collections.ts";
import { tee } from "../behaviours/files.ts";
import { cat, echo, passPaths, printf, sed } from "../behaviours/output.ts";
import { awk, filterLanguage } from "../behaviours/interpreters.ts";
import { openssl } from "../behaviours/openssl.ts";
import { applyPatch, patch } from "../behaviours/patches.lazy.ts";
import { ack, diff, grep, ripgrep } from "../behaviours/searches.ts";
import type { Table } from "../program.ts";

const SEARCH = `-e|--regexp=expression -f|--file=expression-file -A|--after-context= -B|--before-context= -C|--context=
  -m|--max-count= -i|--ignore-case -v|--invert-match -n|--line-number -l|--files-with-matches -w|--word-regexp
  -F|--fixed-strings -c|--count -o|--only-matching -q|--quiet -x|--line-regexp <expression> <_>...`;

const SOURCE_SEARCH = "-A= -B= -C= -G= -g= -m= --ignore= --ignore-dir= --ignore-file= <expression> <_>...";

const YQ = `-i|--inplace|--in-place -o|--output-format= -p|--input-format= -I|--indent= --from-file=expression-file
  <expression> <read>... +writes-if:-i`;

/** Programs that print, search or edit text. */
export const TEXT_TOOLS = once((): Table => ({
  echo: { usage: "<rest>", does: echo },
  printf: { usage: "-v= <rest>", does: printf },
  "test|[": "<rest>",
  cat: { usage: "-n|--number <read>...", does: cat },
  "head|tail": "-n|--lines= -c|--bytes= -f|--follow -s|--sleep-interval= --pid= <read>...",
  "tac|rev|more|less|zcat|zless|bzcat|xzcat|comm": "<read>...",
  cmp: "-s|--quiet|--silent -i|--ignore-initial= -n|--bytes= <read>...",
  "bat|batcat": "-l|--language= -r|--line-range= -H|--highlight-line= --style= --theme= --paging= --color= <read>...",
  nl: "-b= -w= -s= -n= -v= -i= <read>...",
  "od|hexdump|hd|strings": "-A= -t= -j= -N= -n= -s= -e= <read>...",
  xxd: "-l= -s= -c= -g= +single-dash <read> <write>",
  "pr|most|sdiff|vimdiff|uuencode": "<read>...",
  "base64|base32": "-w|--wrap= -d|--decode -o|--output=write <read>...",
  // A count or a digest shows nothing of what a file holds, so these are no reads.
  "wc|cksum|md5|md5sum|shasum|sha1sum|sha256sum|sha512sum|b2sum": "-a|--algorithm= <_>...",
  cut: "-d|--delimiter= -f|--fields= -c|--characters= -b|--bytes= --output-delimiter= <read>...",
  paste: "-d|--delimiters= <read>...",
  join: "-t= -1= -2= -j= -o= -a= -v= -e= <read>...",
  column: "-s|--separator= -o|--output-separator= -c= -N= <read>...",
  "fold|fmt|expand|unexpand": "-w|--width= -t= <read>...",
  sort: {
    usage: "-k|--key= -t|--field-separator= -o|--output=write -S|--buffer-size= -T= -u|--unique -r|--reverse <read>...",
    does: passPaths,
  },
  uniq: { usage: "-f= -s= -w= <read> <write>", does: passPaths },
  iconv: "-f|--from-code= -t|--to-code= -o|--output=write <read>...",
  "diff|colordiff": {
    usage: "-U= -C= -x|--exclude= -I= -L|--label= -W|--width= -r|--recursive -q|--brief -N|--new-file <read>...",
    does: diff,
  },
  tee: { usage: "-a|--append", does: tee },
  openssl: {
    usage: `-in= -out=write -key= -inkey= -keyout=write -config=read -k=password -pass=password -passin=password
      -passout=password -pubout -noout -text +single-dash +open`,
    does: openssl,
  },
  "gpg|gpg2|age": "-o|--output=write -r|--recipient= -i|--identity=read +open",
  sops: "-i|--in-place --output=write --config=read --input-type= --output-type= --age= <read>... +writes-if:-i",
  split: "-l|--lines= -b|--bytes= -n|--number= -a|--suffix-length= <read> <write>",
  "sponge|dos2unix|unix2dos": "<write>...",
  "grep|egrep|fgrep|zgrep|ggrep": {
    usage: `${SEARCH} -r|-R|--recursive -E|--extended-regexp -P|--perl-regexp -d|--directories= -D=
    -L|--files-without-match -z|--null-data --include= --exclude= --exclude-dir= --exclude-from=read --label=`,
    does: grep,
  },
  rg: {
    usage: `${SEARCH} -g|--glob= --iglob= -t|--type= -T|--type-not= --type-add= -r|--replace= -j|--threads=
    -M|--max-columns= -d|--max-depth= -E|--encoding= --max-filesize= --sort= --color= --colors= --ignore-file=read
    --pre= -u|--unrestricted -.|--hidden -S|--smart-case -U|--multiline`,
    does: ripgrep,
  },
  ag: { usage: `${SOURCE_SEARCH} -Q|-F|--literal|--fixed-strings -u|--unrestricted -U|--no-ignore`, does: ripgrep },
  ack: { usage: `${SOURCE_SEARCH} -Q|--literal`, does: ack },
  "sed|gsed": {
    usage: `-e|--expression=expression -f|--file=expression-file -i|--in-place=? -n|--quiet|--silent
    -E|-r|--regexp-extended -z|--null-data -l|--line-length= <expression> <read>... +writes-if:-i`,
    does: sed,
  },
  sd: "-f|--flags= -n= -p|--preview <_> <_> <write>... +reads-if:-p",
  "awk|gawk|mawk|nawk": {
    usage: `-F|--field-separator= -v|--assign= -f|--file=expression-file -e|--source=expression
    -i|--include= <expression> <read>...`,
    does: awk,
  },
  perl: { usage: "-e= -E= -i=? -I= -M=? -m=? -F=? -C=? -x=? <rest>", does: filterLanguage("perl") },
  ruby: { usage: "-e= -i=? -I= -r= -C=cd -F=? -W=? <rest>", does: filterLanguage("ruby") },
  jq: `--arg== --argjson== --slurpfile==read --rawfile==read --indent= -f|--from-file=expression-file -L=
    -r|--raw-output -c|--compact-output -n|--null-input -s|--slurp -e|--exit-status <expression> <read>...`,
  yq: { usage: YQ, commands: { "eval|e|eval-all|ea": YQ } },
  "vi|vim|nvim|ex|view": "-c= --cmd= -S=read -u= +plus <edit>...",
  "nano|pico|emacs|ed": "+plus <edit>...",
  patch: {
    usage:
      "-p|--strip= -i|--input=read -o|--output=write -d|--directory=cd -R|--reverse <write> <read> +reads-if:--dry-run",
    does: patch,
  },
  "apply_patch|applypatch": { usage: "<rest>", does: applyPatch },
}));
