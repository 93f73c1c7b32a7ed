import { once } from "../../base/collections.ts";
import { evaluateJavaScript, node } from "../behaviours/interpreters.ts";
import { npm, runCommandOrScript, runPackage, runScriptOrOneOf, yarnWorkspace } from "../behaviours/packages.ts";
import type { Table } from "../program.ts";
import { NODE_TOOLS } from "./node-tools.ts";

const SAVING = "-D|--save-dev -P|--save-prod -O|--save-optional -E|--save-exact --save-peer -g|--global";
const INSTALLING = "--ignore-scripts --offline --prefer-offline --registry= --production";
const ADDING = "-D|--dev -P|--peer -O|--optional -E|--exact";
const RUN_PACKAGE = {
  usage: "-p|--package= -c|--call=script -y|--yes -w|--workspace= --registry= --cache= <rest>",
  does: runPackage,
};

/** The runtimes and package managers of JavaScript. */
export const JAVASCRIPT = once((): Table => ({
  npm: {
    usage: `${SAVING} ${INSTALLING} -S|--save -w|--workspace= -ws|--workspaces -C|--prefix=cd -f|--force -s|--silent
      -q|--quiet -y|--yes -v|--version -h|--help --loglevel= --omit= --include= --tag= --access= --otp= --cache=
      --depth= --userconfig= --audit-level= -m|--message= --legacy-peer-deps --package-lock-only --dry-run
      --if-present --json --verbose +open`,
    commands: {
      "install|i|add|in|ins|inst|isntall": "<package>...",
      "install-test|it": "<package>...",
      "ci|clean-install": "",
      "uninstall|remove|rm|un|r|unlink": "",
      "update|up|upgrade": "",
      "run|run-script": "",
      "test|t|tst": "",
      "exec|x": { usage: "--package= -c|--call=script", does: runPackage },
      "init|create": "",
      "ls|list": "",
      "view|info|show|v": "",
      "link|ln": "",
      publish: "",
      start: "",
      audit: "",
      version: "",
    },
    does: npm,
  },
  "npx|pnpx|bunx": RUN_PACKAGE,
  pnpm: {
    usage: `${SAVING} ${INSTALLING} -F|--filter= --filter-prod= -C|--dir=cd -w|--workspace-root -r|--recursive
      -s|--silent -c|--shell-mode --reporter= --loglevel= --workspace-concurrency= --store-dir= --package= --tag=
      --access= --otp= --pack-destination= --frozen-lockfile --lockfile-only --force --prod --parallel --stream
      --if-present --workspace --dry-run -v|--version -h|--help`,
    commands: {
      add: "<package>...",
      "install|i": "<package>...",
      "remove|rm|uninstall|un": "",
      "update|up|upgrade": "-L|--latest -i|--interactive",
      "run|run-script": "+open",
      "test|t|tst": "+open",
      "list|ls": "--depth=",
      exec: { usage: "<rest>", does: runCommandOrScript },
      dlx: { usage: "<rest>", does: runCommandOrScript },
      publish: "",
    },
    does: runScriptOrOneOf(NODE_TOOLS()),
  },
  "yarn|yarnpkg": {
    usage: `${INSTALLING} --cwd=cd -s|--silent -W|--ignore-workspace-root-check --frozen-lockfile --immutable --mode=`,
    commands: {
      add: `${ADDING} <package>...`,
      install: "",
      remove: "",
      "upgrade|up": "",
      run: "+open",
      global: { commands: { add: "<package>..." } },
      workspace: { usage: `${ADDING} +open`, does: yarnWorkspace },
      exec: "<command>",
      dlx: RUN_PACKAGE,
    },
    does: runScriptOrOneOf(NODE_TOOLS()),
  },
  bun: {
    usage: `${INSTALLING} --cwd=cd -F|--filter= -e|--eval= -p|--print= --env-file= -b|--bun --frozen-lockfile
      -g|--global --dry-run`,
    commands: {
      "add|a": "-d|-D|--dev|--development -E|--exact <package>...",
      "install|i": "-d|-D|--dev|--development -E|--exact <package>...",
      "remove|rm": "",
      run: "+open",
      test: "-t|--test-name-pattern= --timeout= -u|--update-snapshots",
      x: RUN_PACKAGE,
    },
    does: (call) => [...runScriptOrOneOf(NODE_TOOLS(), "bun")(call), ...evaluateJavaScript(call)],
  },
  deno: {
    usage: "-A|--allow-all -c|--config= +open",
    commands: { add: "<package>...", "install|i": "<package>...", eval: { does: evaluateJavaScript } },
  },
  "node|nodejs|tsx|ts-node": {
    usage: `-e|--eval= -p|-pe|--print= -r|--require= --import= --loader= -C|--conditions= --env-file= --input-type=
      --run= --test-name-pattern= --test-reporter= -c|--check -v|--version -h|--help <rest>`,
    does: node,
  },
}));
