import { patchEffects } from "../patch.ts";
import { deletingRoot, isKnown, mapped, movedTo, overwritingDisk, touching } from "../places.ts";
import type { Argument, Call, Deed } from "../program.ts";

export function removeAll(call: Call): Deed[] {
  return [...deletingRoot(call, call.operands), ...touching("write", call.cwd, call.operands, true)];
}

/** Without `-r` or `-d`, the folders that a glob finds are passed over. A link to one is deleted. */
export function remove(call: Call): Deed[] {
  if (call.has("-r")) return removeAll(call);
  const { cwd, world } = call;
  const isFolder = (path: string): boolean => world.namesIn(path) !== undefined && world.resolveLinks(path) === path;
  return call.operands.flatMap((word) => {
    const writes = touching("write", cwd, [word]);
    return word.matches && !call.has("-d") ? writes.filter(({ path }) => !isFolder(path)) : writes;
  });
}

/** `cmd` writes its switches as `/s`. */
export function removeOnWindows(call: Call): Deed[] {
  const operands = call.operands.filter(({ text }) => !/^\/[a-z]$/i.test(text));
  const isDeep = call.argv.some(({ text }) => /^(?:\/s|-r|-recurse)$/i.test(text));
  return isDeep ? removeAll({ ...call, operands }) : touching("write", call.cwd, operands);
}

/** `chmod` and `chown`: the first operand is the mode or the owner, unless that was given as a flag. */
export function changeMode(call: Call): Deed[] {
  const files = call.operands.slice(call.has("--reference", "-r", "-w", "-x") ? 0 : 1);
  return [...(call.has("-R") ? deletingRoot(call, files) : []), ...touching("write", call.cwd, files)];
}

export function overwrite(call: Call): Deed[] {
  return overwritingDisk(call.cwd, call.operands);
}

export function dd({ operands, cwd }: Call): Deed[] {
  const valuesOf = (key: string): Argument[] =>
    operands.filter(({ text }) => text.startsWith(key)).map((word) => mapped(word, (text) => text.slice(key.length)));
  const outputs = valuesOf("of=");
  return [
    ...touching("read", cwd, valuesOf("if=")),
    ...touching("write", cwd, outputs),
    ...overwritingDisk(cwd, outputs),
  ];
}

/** What an archive holds is not seen: extracting writes the folder, and the members that are named. */
export function tar(call: Call): Deed[] {
  const archives = call.valuesOf("-f");
  const inside = call.valuesOf("-C").reduce(movedTo, call.cwd);
  if (call.has("-c", "-r", "-u")) {
    return [
      ...touching("read", inside, call.operands),
      ...touching("write", inside, call.has("--remove-files") ? call.operands : [], true),
      ...touching("write", call.cwd, archives),
    ];
  }
  const written = call.has("-x") && !call.has("-O") ? [{ text: "." }, ...call.operands] : [];
  return [...touching("read", call.cwd, archives), ...touching("write", inside, written)];
}

/** As with `tar`. The folder that `-d` names is written by the usage. */
export function unzip(call: Call): Deed[] {
  return call.has("-d", "-l", "-t", "-v", "-p", "-c", "-Z") ? [] : touching("write", call.cwd, [{ text: "." }]);
}

/** Codex's own tool, which it also accepts as a command. */
export function applyPatch({ operands, input, cwd }: Call): Deed[] {
  const patch = operands[0] ?? input;
  if (!patch) return [];
  const writes = patchEffects(patch.text, cwd.path);
  const isHidden = writes.length === 0 && !isKnown(patch.text);
  return isHidden ? [{ kind: "unresolved", cause: "the patch is known only when it runs" }] : writes;
}

/** A pair of headers in a unified diff. A tab sets off a time stamp. */
const DIFF_HEADERS = /^--- (?:a\/)?([^\t\n]+)(?:\t.*)?\n\+\+\+ (?:b\/)?([^\t\n]+)/gm;

/** `patch` and `git apply`, where the diff is written into the script. */
export function applyDiff(call: Call): Deed[] {
  if (!call.input || call.has("--check", "--stat", "--dry-run")) return [];
  const names = [...call.input.text.matchAll(DIFF_HEADERS)].flatMap((headers) => headers.slice(1));
  const files = names.map((text) => ({ text }));
  return touching("write", call.cwd, files);
}
