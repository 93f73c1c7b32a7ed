import { once } from "../../base/collections.ts";
import { ssh } from "../behaviours/containers.ts";
import { curl, httpie, mailClient, sendEmail, wget } from "../behaviours/network.ts";
import type { Table } from "../program.ts";

export const NETWORK = once((): Table => ({
  curl: {
    usage: `-X|--request= -H|--header= -d|--data|--data-ascii= --data-raw= --data-binary= --data-urlencode= --json=
      -F|--form= --form-string= -o|--output= --output-dir= -O|--remote-name -T|--upload-file=read -u|--user=
      -A|--user-agent= -e|--referer= -b|--cookie= -c|--cookie-jar=write -D|--dump-header=write -K|--config=read
      -w|--write-out= -m|--max-time= -x|--proxy= -U|--proxy-user= -r|--range= -C|--continue-at= -E|--cert=
      -z|--time-cond= -y|--speed-time= -Y|--speed-limit= -Q|--quote= --key= --cacert= --capath= --url=url
      --url-query= --connect-timeout= --connect-to= --resolve= --retry= --retry-delay= --retry-max-time=
      --max-redirs= --max-filesize= --limit-rate= --proto= --proto-redir= --noproxy= --interface= --unix-socket=
      --oauth2-bearer= --aws-sigv4= --netrc-file=read --mail-from= --mail-rcpt= --socks5= --socks5-hostname=
      --ciphers= --tls-max= --variable= --stderr=write --trace=write --trace-ascii=write -s|--silent -S|--show-error
      -f|--fail -L|--location -k|--insecure -I|--head -i|--include -v|--verbose -G|--get <url>...`,
    does: curl,
  },
  wget: {
    usage: `-O|--output-document=write -o|--output-file=write -a|--append-output=write -P|--directory-prefix=
      -i|--input-file=read -t|--tries= -T|--timeout= -w|--wait= -U|--user-agent= -e|--execute= -l|--level=
      -A|--accept= -R|--reject= -D|--domains= --header= --method= --post-data= --post-file=read --body-data=
      --body-file=read --user= --password=password --referer= --limit-rate= -q|--quiet -c|--continue -r|--recursive
      -nc|--no-clobber -nv|--no-verbose -np|--no-parent <url>...`,
    does: wget,
  },
  "http|https|xh|xhs": {
    usage: "-a|--auth=password -A|--auth-type= -o|--output=write -p|--print= --session= --timeout= --verify=",
    does: httpie,
  },
  "aria2c|axel": "-d|--dir=cd -o|--out|--output=write -x= -s= -n= <url>...",
  "lynx|w3m|links": "+single-dash <url>...",
  ssh: { usage: "-i= -p= -l= -o= -F= -J= -L= -R= -D= -W= -E= -b= -c= -e= -m= -O= -S= <_> <rest>", does: ssh },
  "ssh-keygen": "-N=password -P=password -f= -t= -b= -C= +open",
  smbclient: "-U|--user=password -c|--command= +open",
  "mail|mailx|s-nail|mutt|neomutt": {
    usage: "-s|--subject= -a|--attach= -A= -c= -b= -r= -f= -F= -e= -u= -S=",
    does: mailClient,
  },
  "sendmail|msmtp|ssmtp|swaks|sendemail|sendEmail": { usage: "+open", does: sendEmail },
}));
