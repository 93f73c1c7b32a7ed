import { once } from "../../base/collections.ts";
import { cloudClient } from "../behaviours/cloud.ts";
import { sqlClient } from "../behaviours/databases.ts";
import { sendEmail } from "../behaviours/network.ts";
import { bucketCopy, rcloneCopy, secureCopy } from "../behaviours/remote-copies.lazy.ts";
import type { Table } from "../program.ts";
import { LOGIN } from "./infrastructure.ts";

const BUCKET_COPY = { usage: "--exclude= --include= --acl= --content-type= --cache-control=", does: bucketCopy };
const RCLONE_COPY = { does: rcloneCopy };
const RECURSIVE_COPY = { usage: "-r|-R|--recursive", does: secureCopy };
const STORAGE = `-n|--dry-run|--fake -v|--verbose -q|--quiet -P|--progress -r|--recursive --force --delete-destination
  -h|--help +open`;
const COMMON = "-h|--help -y|--yes -f|--force --dry-run --debug --verbose +open";

/** The clients of cloud providers and of object storage, and the tools of infrastructure as code. */
export const CLOUD = once((): Table => ({
  "terraform|tofu|terragrunt": `-chdir=cd -var= -var-file=read -target= -replace= -out=write -state= -state-out=write
    -backup= -backend-config= -lock-timeout= -parallelism= -plugin-dir= -from-module= -generate-config-out=write
    -working-dir= -terragrunt-working-dir= -destroy -dry-run +single-dash`,
  pulumi: {
    usage: "-s|--stack= -C|--cwd=cd -y|--yes -f|--skip-preview --preview-only +open",
    commands: { "up|update": "", "destroy|down|dn": "", "preview|pre": "" },
  },
  "aws|awslocal": {
    usage: `--profile= --region= --output= --query= --endpoint-url= --recursive --force --dryrun --dry-run --delete
      --debug --quiet +open`,
    commands: {
      s3: { commands: { cp: BUCKET_COPY, mv: BUCKET_COPY, sync: BUCKET_COPY } },
      ssm: { commands: { "put-parameter": "--value=password" } },
      "ses|sesv2": {
        commands: { "send-email|send-raw-email|send-templated-email|send-bulk-email": { does: sendEmail } },
      },
    },
    does: cloudClient(2),
  },
  gcloud: {
    usage: `--project= --region= --zone= --account= --format= --configuration= -q|--quiet --async --log-http -h|--help
      --dry-run +open`,
    commands: {
      secrets: "+password-input",
      storage: { commands: { cp: RECURSIVE_COPY, mv: RECURSIVE_COPY } },
    },
    does: cloudClient(),
  },
  "vault|bao": {
    usage: "-method= -address= -mount= +single-dash",
    commands: {
      login: "<password>... +password-input",
      write: "<_> <password>...",
      kv: { commands: { "put|patch": "<_> <password>..." } },
      operator: { commands: { unseal: "<password>" } },
    },
  },
  gsutil: {
    usage: "-h= -o= -u= -i= +own-options",
    commands: { cp: { does: secureCopy }, rsync: "-d|--delete -n|--dry-run -x= -y= -j= -a=" },
    does: cloudClient(1),
  },
  bq: {
    usage: "--project_id= --location= --format= -q|--quiet -f|--force -r|--recursive --dry_run|--dry-run +open",
    commands: { query: { does: sqlClient({ dialect: "mysql", firstOperand: 0 }) } },
    does: cloudClient(1),
  },
  az: {
    usage: `-g|--resource-group= -n|--name= --subscription= -o|--output= --query= -y|--yes -h|--help --debug --verbose
      --only-show-errors --delete-destination= +open`,
    commands: { login: LOGIN, acr: { commands: { login: LOGIN } }, keyvault: "--value=password" },
    does: cloudClient(),
  },
  "azcopy|s3cmd|s5cmd|mc|mcli": { usage: STORAGE, does: cloudClient(1) },
  rclone: {
    usage: `${STORAGE} --exclude= --include= --exclude-from=read --include-from=read -f|--filter= --config=read
      --transfers= --checkers= --bwlimit= --max-age= --min-age= --log-level= --log-file=write`,
    commands: { copy: RCLONE_COPY, copyto: RCLONE_COPY, move: RCLONE_COPY, moveto: RCLONE_COPY, sync: RCLONE_COPY },
    does: cloudClient(1),
  },
  heroku: { usage: `-a|--app= ${COMMON}`, does: cloudClient(1) },
  "doctl|hcloud|oci|ibmcloud|linode-cli|scw|vultr-cli|civo|openstack|eksctl|fly|flyctl|neonctl|pscale": {
    usage: COMMON,
    does: cloudClient(),
  },
  turso: {
    usage: COMMON,
    commands: { db: { commands: { shell: { does: sqlClient({ firstOperand: 1 }) } } } },
    does: cloudClient(2),
  },
}));
