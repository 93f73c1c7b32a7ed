import { listedWords } from "../base/text.ts";
import type { Invocation } from "../ir/invocation.ts";

/** Programs that write nothing, or only the files that the program table reports. */
const PROGRAMS = `: [ [[ basename cat cd cmp cp cut date df diff dirname du echo egrep export false fd fgrep file find grep
  head jq less ls mkdir mv nl popd printf ps pushd pwd readlink realpath rg rm sed set sleep sort stat tail tee test touch
  tr tree true type uname uniq wc which whoami xargs dir type gc gci sls select where foreach
  Get-Content Get-ChildItem Get-Item Get-Location Get-Command Get-Process Test-Path Select-String Select-Object
  Where-Object ForEach-Object Sort-Object Measure-Object Format-Table Format-List Out-String Out-Null Set-Location
  Join-Path Resolve-Path Write-Host Write-Output`;

const GIT_COMMANDS =
  "add blame branch describe diff fetch grep log ls-files ls-tree remote rev-list rev-parse shortlog show status tag";

/** Whether a command's effects name every file of the working tree that it writes. A test or a build may write any. */
export function hasKnownWrites({ program, operands }: Invocation): boolean {
  const [names, name] = program === "git" ? [GIT_COMMANDS, operands[0]?.spellings[0] ?? ""] : [PROGRAMS, program];
  return listedWords(names).includes(name);
}
