import { once } from "../../base/collections.ts";
import { alsoNamed, bundledKubectl, createFromFiles, runInContainer, runInPod } from "../behaviours/containers.ts";
import { containerCopy } from "../behaviours/remote-copies.lazy.ts";
import type { Program, Table } from "../program.ts";

const CONTAINER = `-e|--env= --env-file= -u|--user= -w|--workdir= -d|--detach -i|--interactive -t|--tty`;
const RUN = `${CONTAINER} -v|--volume= -p|--publish= --name= --network|--net= --entrypoint= --mount= --platform=
  -l|--label= -h|--hostname= -m|--memory= --cpus= --gpus= --restart= --pull= --add-host= --cap-add= --cap-drop=
  --device= --security-opt= --shm-size= --tmpfs= --ulimit= --volumes-from= --pid= --ipc= --dns= --expose= --link=
  --log-driver= --log-opt= --runtime= --health-cmd= --health-interval= --userns= --group-add= <rest>`;
const BUILD = `-t|--tag= -f|--file=read --build-arg= --target= --platform= --cache-from= --cache-to= --secret= --ssh=
  -o|--output= --progress= --label= --network= --push`;
const TRANSFER = "-a|--all-tags --platform=";
const REMOVE = "-f|--force -v|--volumes";
const PRUNE = "-a|--all -f|--force --filter=";
export const LOGIN = "-u|--username= -p|--password=password +password-input:--password-stdin";

const COMPOSE = once((): Program => ({
  usage: "-f|--file=read -p|--project-name= --profile= --env-file= --project-directory= --progress= +own-options",
  commands: {
    up: "-d|--detach --scale= -t|--timeout= --pull= --exit-code-from= --wait-timeout=",
    down: "-v|--volumes --rmi= -t|--timeout=",
    run: { usage: RUN, does: runInContainer },
    exec: { usage: `${CONTAINER} --index= <rest>`, does: runInContainer },
    build: "--build-arg=",
    logs: "-f|--follow -n|--tail= --since=",
    rm: `${REMOVE} -s|--stop`,
  },
}));

const CONTAINER_COMMANDS = once((): Table => ({
  run: { usage: RUN, does: runInContainer },
  create: RUN,
  exec: { usage: `${CONTAINER} <rest>`, does: runInContainer },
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
      container: {
        commands: { ...CONTAINER_COMMANDS(), "rm|remove": { usage: REMOVE, does: alsoNamed("rm") }, prune: PRUNE },
      },
      image: {
        commands: {
          build: BUILD,
          "rm|remove": { usage: REMOVE, does: alsoNamed("rmi") },
          push: { usage: TRANSFER, does: alsoNamed("push") },
          prune: PRUNE,
        },
      },
      volume: { commands: { "rm|remove": REMOVE, prune: PRUNE } },
      system: { commands: { prune: PRUNE } },
      ps: "-a|--all -q|--quiet -f|--filter= --format= -n|--last=",
      rmi: REMOVE,
      push: TRANSFER,
      pull: TRANSFER,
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
      "exec|rsh": { does: runInPod },
      run: { does: runInPod },
      create: { usage: "--from-file= --from-env-file=read --from-literal=", does: createFromFiles },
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
  "microk8s|k3s|k0s|minikube": {
    usage: "-p|--profile= +open",
    commands: { kubectl: { usage: "+open", does: bundledKubectl } },
  },
  "ldapsearch|ldapadd|ldapmodify": "-w=password -D= -H= -b= -x +open",
  keytool: "-storepass=password -keypass=password -srcstorepass=password -deststorepass=password +single-dash +open",
}));
