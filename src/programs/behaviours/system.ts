import { capability, namesBlockDevice, pathIn, textsOf } from "../path-effects.ts";
import type { Behaviour, ProgramCall, ProgramStep } from "../program.ts";

export function formatDisk(call: ProgramCall): ProgramStep[] {
  const onlyAsks = call.has("--help", "--version", "--no-act") || (call.has("-V", "-h") && call.operands.length === 0);
  return onlyAsks ? [] : [capability("system.format_disk")];
}

/** `mkfs.ext4 card.img` makes a file system in a plain file. */
function namesOnlyFiles({ cwd, system, operands }: ProgramCall): boolean {
  const isFile = (text: string): boolean => {
    const path = pathIn(cwd, text);
    return path !== undefined && !system.resolveLinks(path).startsWith("/dev/");
  };
  return operands.length > 0 && operands.flatMap(textsOf).every(isFile);
}

export function makeFileSystem(call: ProgramCall): ProgramStep[] {
  return namesOnlyFiles(call) ? [] : formatDisk(call);
}

export function formatsWith(...flags: readonly string[]): Behaviour {
  return (call) => (call.has(...flags) ? makeFileSystem(call) : []);
}

export function formatsOn(operand: RegExp): Behaviour {
  return (call) => (call.operands.some(({ text }) => operand.test(text)) ? formatDisk(call) : []);
}

/** The behaviour of a program that formats only a block device, and only when it does not list. */
export function formatsDevice(call: ProgramCall): ProgramStep[] {
  return namesBlockDevice(call.cwd, call.operands) && !call.has("--list", "--dump") ? formatDisk(call) : [];
}
