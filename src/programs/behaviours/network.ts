import { baseName, resolvePath } from "../../base/paths.ts";
import type { CapabilityEffect, PathEffect } from "../../ir/effect.ts";
import { UNKNOWN } from "../../ir/invocation.ts";
import { capability, isKnown, changeFolder, pathEffects } from "../path-effects.ts";
import type { Argument, ProgramCall, ProgramStep } from "../program.ts";

const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;

function hostOf(url: string): string | undefined {
  const [authority = ""] = url.replace(SCHEME, "").split(/[/?#]/, 1);
  const address = authority.slice(authority.lastIndexOf("@") + 1);
  const host = address.startsWith("[") ? address.slice(0, address.indexOf("]") + 1) : address.split(":", 1)[0];
  // Braces and brackets are ranges to curl, and programs differ on whether a backslash ends the host.
  return host && isKnown(host) && !authority.includes("\\") && !/\{|.\[/.test(host)
    ? host.toLowerCase().replace(/\.$/, "")
    : undefined;
}

export function fetchEffect(url: string): CapabilityEffect | PathEffect {
  if (/^smtps?:\/\//i.test(url)) return capability("email.send");
  if (/^file:\/\/\//i.test(url) && isKnown(url)) {
    return { kind: "path", access: "read", path: resolvePath("/", url.slice("file://".length)), recursive: false };
  }
  const host = hostOf(url);
  return capability("net.fetch", { ...(isKnown(url) && { url }), ...(host && { host }) });
}

/** A git address is a URL or `user@host:path`. The address of a named remote is not looked up. */
export function repositoryFetchEffects(address: string): ProgramStep[] {
  if (SCHEME.test(address)) return [fetchEffect(address)];
  return /^[\w.-]+@[^/:]+:/.test(address) ? [fetchEffect(`ssh://${address.replace(":", "/")}`)] : [];
}

/** The writes of saving each URL under its own name. */
function downloadWrites(call: ProgramCall, folders: readonly Argument[]): ProgramStep[] {
  const paths = call.operands.map(({ text }) => text.replace(SCHEME, "").split(/[?#]/, 1)[0] ?? "");
  const names = paths.filter((path) => path.includes("/")).map((path) => ({ text: baseName(path) }));
  return pathEffects("write", folders.reduce(changeFolder, call.cwd), names);
}

/** `gh api -F body=@notes.md` sends that file. */
export function githubApi(call: ProgramCall): ProgramStep[] {
  const files = call.valuesOf("--field").flatMap(({ text }) => /^[^=]+=@(.+)/.exec(text)?.[1] ?? []);
  return pathEffects(
    "read",
    call.cwd,
    files.map((text) => ({ text })),
  );
}

export function curl(call: ProgramCall): ProgramStep[] {
  const sent = call
    .valuesOf("-d", "--data-binary", "--data-urlencode", "--json", "-F", "-H")
    .flatMap(({ text }) => /^(?:[\w-]*=?@|[\w-]+=<)([^;]+)/.exec(text)?.[1] ?? [])
    .map((text) => ({ text }));
  const folders = call.valuesOf("--output-dir");
  return [
    ...pathEffects("read", call.cwd, sent),
    ...pathEffects("write", folders.reduce(changeFolder, call.cwd), call.valuesOf("-o")),
    ...(call.has("-O", "--remote-name-all") ? downloadWrites(call, folders) : []),
    ...(call.has("-K") ? [fetchEffect(UNKNOWN)] : []),
  ];
}

export function wget(call: ProgramCall): ProgramStep[] {
  return [
    ...(call.has("-O", "--spider") ? [] : downloadWrites(call, call.valuesOf("-P"))),
    ...(call.has("-i") ? [fetchEffect(UNKNOWN)] : []),
  ];
}

/** HTTPie and xh take an optional method first, and `:3000` for a port of localhost. */
export function httpie({ operands }: ProgramCall): ProgramStep[] {
  const url = operands.find(({ text }) => !/^[A-Z]+$/.test(text))?.text;
  return url === undefined ? [] : [fetchEffect(url.startsWith(":") ? `localhost${url}` : url)];
}

export function sendEmail(call: ProgramCall): ProgramStep[] {
  return call.has("--help", "--version", "--dry-run") ? [] : [capability("email.send")];
}

/** With no recipient, a mail client only opens the mailbox. */
export function mailClient(call: ProgramCall): ProgramStep[] {
  return call.operands.length > 0 || call.has("-t", "-s") || call.input ? sendEmail(call) : [];
}
