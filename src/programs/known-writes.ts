import { listedWords } from "../base/text.ts";
import type { Invocation } from "../ir/invocation.ts";

/** Programs that write nothing, or only the files that the program table reports. */
const PROGRAMS = `: [ [[ basename cat cd cmp cp cut date df diff dirname du echo egrep export false fd fgrep file find grep
  head jq less ls mkdir mv nl popd printf ps pushd pwd readlink realpath rg rm sed set sleep sort stat tail tee test touch
  tr tree true type uname uniq wc which whoami xargs
  curl env id lsof netstat pgrep printenv ss tasklist findstr md5sum sha256sum shasum comm column dir type gc gci sls select where foreach
  Get-Content Get-ChildItem Get-Item Get-Location Get-Command Get-Process Test-Path Select-String Select-Object
  Where-Object ForEach-Object Sort-Object Measure-Object Format-Table Format-List Out-String Out-Null Set-Location
  Join-Path Resolve-Path Write-Host Write-Output`;

/** The subcommands of which the same is true, by program. */
const SUBCOMMANDS = new Map([
  [
    "git",
    `add blame branch cat-file check-ignore describe diff fetch for-each-ref grep log ls-files ls-remote ls-tree merge-base
    reflog remote rev-list rev-parse shortlog show status tag`,
  ],
  ["docker", "images inspect logs ps"],
  ["kubectl", "describe get logs"],
  ["npm", "ls list outdated view"],
  ["pip", "freeze list show"],
]);

/** Whether a command's effects name every file of the working tree that it writes. A test or a build may write any. */
export function hasKnownWrites({ program, operands, argv }: Invocation): boolean {
  const [first = "", second = ""] = operands.slice(0, 2).map(({ spellings }) => spellings[0]);
  if (argv.length === 2 && argv[1] === "--version") return true;
  if (program === "gh") return first === "api" || ["checks", "diff", "list", "status", "view"].includes(second);
  const subcommands = SUBCOMMANDS.get(program);
  return listedWords(subcommands ?? PROGRAMS).includes(subcommands === undefined ? program : first);
}
