import { capability, namesBlockDevice } from "../path-effects.ts";
import type { Behaviour, ProgramCall, ProgramStep } from "../program.ts";

export function formatDisk(call: ProgramCall): ProgramStep[] {
  const onlyAsks = call.has("--help", "--version", "--no-act") || (call.has("-V", "-h") && call.operands.length === 0);
  return onlyAsks ? [] : [capability("system.format_disk")];
}

export function formatsWith(...flags: readonly string[]): Behaviour {
  return (call) => (call.has(...flags) ? formatDisk(call) : []);
}

export function formatsOn(operand: RegExp): Behaviour {
  return (call) => (call.operands.some(({ text }) => operand.test(text)) ? formatDisk(call) : []);
}

/** The behaviour of a program that formats only a block device, and only when it does not list. */
export function formatsDevice(call: ProgramCall): ProgramStep[] {
  return namesBlockDevice(call.cwd, call.operands) && !call.has("--list", "--dump") ? formatDisk(call) : [];
}
