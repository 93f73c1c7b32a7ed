import { joined, quoted } from "../base/text.ts";
import type { Request } from "../ir/request.ts";
import { MESSAGE_NAMES } from "../kinds/message/rule.ts";
import { GERUNDS } from "../kinds/protected-path/rule.ts";
import { shownCommand } from "./commands.ts";

/** A request in words, for a test or a witness. */
export function showRequest(request: Request, quote = quoted): string {
  const { argv, shell, powershell, path, read, changed, ran = [], capability, input = {}, context = {} } = request;
  const list = (items: readonly string[]): string => joined(items.map((item) => quote(item)));
  const operations = [
    argv && quote(shownCommand(argv)),
    shell !== undefined && quote(shell),
    powershell !== undefined && `${quote(powershell)} in PowerShell`,
    path !== undefined &&
      (request.added === undefined
        ? `${GERUNDS[request.access ?? "write"]} ${quote(path)}`
        : `adding ${quote(request.added)} to ${quote(path)}`),
    request.message !== undefined && `the ${MESSAGE_NAMES[request.text_of ?? "commit"]} ${quote(request.message)}`,
    read !== undefined && `reading ${quote(read)}`,
    changed && `a diff of ${list(changed) || "nothing"}${ran.length > 0 ? ` after ${list(ran)}` : ""}`,
    capability !== undefined &&
      `${quote(capability)}${Object.keys(input).length > 0 ? ` with ${quote(JSON.stringify(input))}` : ""}`,
  ];
  const facts = Object.entries(context).map(
    ([key, value]) => `${key} is ${quote(typeof value === "string" ? value : JSON.stringify(value))}`,
  );
  return (
    joined(operations.filter((each) => typeof each === "string")) + (facts.length > 0 ? ` where ${joined(facts)}` : "")
  );
}
