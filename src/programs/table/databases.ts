import { once } from "../../base/collections.ts";
import { mongoShell, redisClient, sqlClient, sqlite } from "../behaviours/databases.ts";
import type { Table } from "../program.ts";

const POSTGRES = "-h|--host= -p|--port= -U|--username=";
const MYSQL = "-h|--host= -P|--port= -u|--user= -S|--socket=";
const MYSQL_PASSWORD = "-p|--password=?password";
const MONGO = "-u|--username= -p|--password=password +open";

/** The clients of databases. */
export const DATABASES = once((): Table => ({
  "psql|pgcli|usql": {
    usage: `${POSTGRES} -c|--command= -d|--dbname= -f|--file=read -o|--output=write -v|--set|--variable= -F= -P= -R= -T=
      -L= +prefixes`,
    does: sqlClient({ flags: ["--command"] }),
  },
  "dropdb|dropuser": `${POSTGRES} -f|--force --maintenance-db=`,
  pg_dropcluster: "",
  pg_restore: `${POSTGRES} -d|--dbname= -c|--clean -l|--list -f|--file=write -F= -j= -n= -t= -L= <read>`,
  "mysql|mariadb": {
    usage: `${MYSQL} ${MYSQL_PASSWORD} -e|--execute= -D|--database= --init-command= +prefixes`,
    does: sqlClient({ dialect: "mysql", flags: ["--execute", "--init-command"] }),
  },
  mycli: {
    usage: `${MYSQL} -p|--password=password -e|--execute= -D|--database=`,
    does: sqlClient({ dialect: "mysql", flags: ["--execute"] }),
  },
  "mysqldump|mariadb-dump": `${MYSQL} ${MYSQL_PASSWORD} +open`,
  "mysqladmin|mariadb-admin": `${MYSQL} ${MYSQL_PASSWORD} -f|--force +open +any-case`,
  "sqlite3|sqlite|duckdb": {
    usage: "-cmd= -c= -s= -init=read -separator= -newline= -nullvalue= -vfs= +single-dash",
    does: sqlite,
  },
  sqlcmd: { usage: "-S= -U= -P=password -d= -Q= -q= -i|--file=read +open", does: sqlClient({ flags: ["-Q", "-q"] }) },
  "clickhouse-client|clickhouse": {
    usage: "-q|--query= +open",
    does: sqlClient({ dialect: "mysql", flags: ["--query"] }),
  },
  snowsql: { usage: "-q|--query= +open", does: sqlClient({ flags: ["--query"] }) },
  snow: { usage: "+open", commands: { sql: { usage: "-q|--query=", does: sqlClient({ flags: ["--query"] }) } } },
  cqlsh: { usage: "-e|--execute= -p|--password=password +open", does: sqlClient({ flags: ["--execute"] }) },
  trino: { usage: "-e|--execute= +open", does: sqlClient({ flags: ["--execute"] }) },
  cockroach: {
    usage: "+open",
    commands: { sql: { usage: "-e|--execute=", does: sqlClient({ flags: ["--execute"] }) } },
  },
  sqlplus: { usage: "+open", does: sqlClient({}) },
  "mongo|mongosh": { usage: `${MONGO} --eval= -f|--file=read --quiet`, does: mongoShell },
  "mongodump|mongorestore": `${MONGO} --drop --dryRun`,
  "redis-cli|valkey-cli": {
    usage: `-a|--pass=password -h= -p= -n= -u= -s= -r= -i= -d= -D= -t= -X= --user= --cacert= --cacertdir= --cert= --key=
      --sni= --pattern= --count= --eval=read --rdb=write --pipe-timeout= +any-case`,
    commands: { "auth|AUTH": "<password>..." },
    does: redisClient,
  },
}));
