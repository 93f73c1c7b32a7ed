import { once } from "../../base/collections.ts";
import { cloudClient } from "../behaviours/cloud.ts";
import { sqlClient } from "../behaviours/databases.ts";
import { prettier, removeAll } from "../behaviours/files.ts";
import { runAllScripts } from "../behaviours/packages.ts";
import { policy } from "../behaviours/policy.ts";
import { runEach } from "../behaviours/wrappers.ts";
import type { Table } from "../program.ts";

/** Programs that a project installs with its packages, so that `pnpm NAME` and `yarn NAME` run them too. */
export const NODE_TOOLS = once((): Table => ({
  "policy|policy-compiler": {
    usage: `--dir= -h|--help -y|--yes --source= --target= --out=write --from= --as= --dest= --rule= --for= --format=
      --shell= --path= --read= --changed= --ran= --capability= --input= --context= --base= --with= --timeout=`,
    does: policy,
  },
  prettier: {
    usage: `-w|--write -c|--check -l|--list-different --config= --ignore-path= --parser= --plugin= --log-level=
      --stdin-filepath= --print-width= --tab-width=`,
    does: prettier,
  },
  eslint: `-c|--config= --ext= --rule= -f|--format= -o|--output-file=write --max-warnings= --ignore-pattern=
    --ignore-path= <read>... +writes-if:--fix`,
  biome: "--config-path= --reporter= <_> <read>... +writes-if:--write,--fix,--apply",
  tsc: "-p|--project= -b|--build -w|--watch --noEmit -t|--target= -m|--module= --outDir=write --outFile=write +open",
  esbuild: "--outfile=write --outdir=write --metafile=write",
  jest: `-u|--updateSnapshot -t|--testNamePattern= -c|--config= -i|--runInBand -w|--maxWorkers= --watch --coverage
    +open`,
  vitest: `-u|--update -t|--testNamePattern= -c|--config= -r|--root= -w|--watch --project= --reporter= --run
    --coverage +open`,
  playwright: "-u|--update-snapshots -g|--grep= -c|--config= --project= --headed --ui +open",
  turbo: "-F|--filter= --concurrency= --cwd=cd --force +open",
  "rimraf|del-cli": { does: removeAll },
  "shx|cross-env": "<command>",
  dotenv: { usage: "-e= -f= -v= -c=? <command>", commands: { run: "<command>" } },
  "npm-run-all|run-s|run-p": { does: runAllScripts },
  concurrently: {
    usage: "-n|--names= -c|--prefix-colors= -p|--prefix= -s|--success= -m|--max-processes=",
    does: runEach,
  },
  prisma: {
    usage: "--schema=read -n|--name= -f|--force +open",
    commands: { db: { commands: { execute: { usage: "--stdin --file=read", does: sqlClient({}) } } } },
  },
  wrangler: {
    usage: "-e|--env= -c|--config= -h|--help -y|--yes --dry-run --local --remote +open",
    commands: {
      secret: "+password-input",
      d1: { commands: { execute: { usage: "--command= --file=read", does: sqlClient({ flags: ["--command"] }) } } },
    },
    does: cloudClient(3),
  },
  vercel: { usage: "-h|--help -y|--yes +open", commands: { env: "+password-input" }, does: cloudClient(2) },
  supabase: { usage: "-h|--help -y|--yes +open", does: cloudClient(2) },
  netlify: { usage: "-h|--help -f|--force +open", commands: { "env:set": "<_> <password>" }, does: cloudClient(1) },
  firebase: { usage: "-h|--help -f|--force +open", does: cloudClient(1) },
  "cdk|aws-cdk|cdktf|sst|serverless|sls|knex|sequelize|sequelize-cli|typeorm|drizzle-kit": "+open",
  "changeset|lerna|semantic-release|release-it|vsce|ovsx|jsr": "-d|--dry-run +open",
}));
