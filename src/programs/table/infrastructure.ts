import { once } from "../../base/collections.ts";
import { sendEmail } from "../behaviours/network.ts";
import { bucketCopy, containerCopy, secureCopy } from "../behaviours/remote-copies.ts";
import type { Program, Table } from "../program.ts";

const CONTAINER = `-e|--env= --env-file= -u|--user= -w|--workdir= -d|--detach -i|--interactive -t|--tty`;
const RUN = `${CONTAINER} -v|--volume= -p|--publish= --name= --network|--net= --entrypoint= --mount= --platform=
  -l|--label= -h|--hostname= -m|--memory= --cpus= --gpus= --restart= --pull= --add-host= --cap-add= --cap-drop=
  --device= --security-opt= --shm-size= --tmpfs= --ulimit= --volumes-from= --pid= --ipc= --dns= --expose= --link=
  --log-driver= --log-opt= --runtime= --health-cmd= --health-interval= --userns= --group-add= <rest>`;
const BUILD = `-t|--tag= -f|--file=read --build-arg= --target= --platform= --cache-from= --cache-to= --secret= --ssh=
  -o|--output= --progress= --label= --network=`;
const REMOVE = "-f|--force -v|--volumes";
const PRUNE = "-a|--all -f|--force --filter=";
const LOGIN = "-u|--username= -p|--password=password +password-input:--password-stdin";
const BUCKET_COPY = { usage: "--exclude= --include= --acl= --content-type= --cache-control=", does: bucketCopy };

const COMPOSE = once((): Program => ({
  usage: "-f|--file=read -p|--project-name= --profile= --env-file= --project-directory= --progress= +own-options",
  commands: {
    up: "-d|--detach --scale= -t|--timeout= --pull= --exit-code-from= --wait-timeout=",
    down: "-v|--volumes --rmi= -t|--timeout=",
    run: RUN,
    exec: `${CONTAINER} --index= <rest>`,
    build: "--build-arg=",
    logs: "-f|--follow -n|--tail= --since=",
    rm: `${REMOVE} -s|--stop`,
  },
}));

const CONTAINER_COMMANDS = once((): Table => ({
  run: RUN,
  create: RUN,
  exec: `${CONTAINER} <rest>`,
  "rm|remove": REMOVE,
  logs: "-f|--follow -n|--tail= --since= --until=",
  stop: "-t|--time|--timeout= -s|--signal=",
  kill: "-s|--signal=",
  inspect: "-f|--format=",
  cp: { does: containerCopy },
}));

export const INFRASTRUCTURE = once((): Table => ({
  "docker|podman|nerdctl": {
    usage: "-H|--host= -c|--context= --config= -l|--log-level= +own-options",
    commands: {
      ...CONTAINER_COMMANDS(),
      build: BUILD,
      buildx: { usage: "--builder=", commands: { "build|b": BUILD } },
      compose: COMPOSE(),
      container: { commands: { ...CONTAINER_COMMANDS(), prune: PRUNE } },
      image: { commands: { build: BUILD, "rm|remove": REMOVE, prune: PRUNE } },
      volume: { commands: { "rm|remove": REMOVE, prune: PRUNE } },
      system: { commands: { prune: PRUNE } },
      ps: "-a|--all -q|--quiet -f|--filter= --format= -n|--last=",
      rmi: REMOVE,
      push: "-a|--all-tags --platform=",
      pull: "-a|--all-tags --platform=",
      login: LOGIN,
    },
  },
  "docker-compose|podman-compose": COMPOSE(),
  "kubectl|oc": {
    usage: `-n|--namespace= --context= --cluster= --kubeconfig= --user= -s|--server= --token=password --password=password --as=
      --request-timeout= -v= -f|--filename=read -k|--kustomize= -o|--output= -l|--selector= --field-selector=
      -c|--container= -A|--all-namespaces -R|--recursive -w|--watch --all --force --dry-run --wait --grace-period=
      --timeout= --replicas= --image= --type= -i|--stdin -t|--tty +open`,
    commands: {
      logs: "-f|--follow -p|--previous --tail= --since=",
      patch: "-p|--patch=",
      apply: "--prune --server-side",
      delete: "",
      get: "",
      exec: "",
      login: LOGIN,
      cp: { does: containerCopy },
    },
  },
  helm: {
    usage: `-n|--namespace= --kube-context= --kubeconfig= -f|--values=read --set= --set-string= --set-file=
      --set-json= --version= --repo= --timeout= -o|--output= -i|--install --wait --atomic --force --dry-run --debug
      --create-namespace +open`,
    commands: {
      "uninstall|delete|del|un": "",
      "list|ls": "-a|--all -A|--all-namespaces",
      install: "",
      upgrade: "",
      rollback: "",
      registry: { commands: { login: LOGIN } },
    },
  },
  "terraform|tofu|terragrunt": `-chdir=cd -var= -var-file=read -target= -replace= -out=write -state= -state-out=write
    -backup= -backend-config= -lock-timeout= -parallelism= -plugin-dir= -from-module= -generate-config-out=write
    +single-dash`,
  pulumi: {
    usage: "-s|--stack= -C|--cwd=cd -y|--yes -f|--skip-preview +open",
    commands: { "up|update": "", "destroy|down": "", "preview|pre": "" },
  },
  aws: {
    usage: "--profile= --region= --output= --query= --endpoint-url= --recursive --force --dryrun --debug +open",
    commands: {
      s3: { commands: { cp: BUCKET_COPY, mv: BUCKET_COPY, sync: BUCKET_COPY } },
      "ses|sesv2": {
        commands: { "send-email|send-raw-email|send-templated-email|send-bulk-email": { does: sendEmail } },
      },
    },
  },
  gsutil: { usage: "-h= -o= -u= +own-options", commands: { cp: { does: secureCopy } } },
  gcloud: "--project= --region= --zone= --account= --format= --configuration= -q|--quiet +open",
  az: {
    usage: "-g|--resource-group= -n|--name= --subscription= -o|--output= --query= -y|--yes +open",
    commands: { login: LOGIN, acr: { commands: { login: LOGIN } } },
  },
  psql: `-c|--command= -d|--dbname= -h|--host= -p|--port= -U|--username= -f|--file=read -o|--output=write -v|--set=
    -F= -P=`,
  "mysql|mariadb": "-e|--execute= -D|--database= -h|--host= -P|--port= -u|--user= -p|--password=?password -S|--socket=",
  "mysqldump|mysqladmin|mariadb-dump": "-h|--host= -P|--port= -u|--user= -p|--password=?password +open",
  "mongo|mongosh|mongodump|mongorestore": "-u|--username= -p|--password=password +open",
  "redis-cli|valkey-cli": "-a|--pass=password -h= -p= -n= -u= +open",
  sqlcmd: "-S= -U= -P=password -d= -Q= +open",
  "ldapsearch|ldapadd|ldapmodify": "-w=password -D= -H= -b= -x +open",
  keytool: "-storepass=password -keypass=password -srcstorepass=password -deststorepass=password +single-dash +open",
}));
