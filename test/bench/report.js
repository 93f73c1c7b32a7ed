import { execFileSync } from "node:child_process";
import os from "node:os";
import { format } from "prettier";

/**
 * @typedef {object} Row
 * @property {string} work
 * @property {number} [milliseconds]
 * @property {number} [peakBytes]
 * @property {number} [ratio] The time, as a multiple of that of `to`.
 * @property {string} [to]
 * @property {number} [most] The target for the ratio.
 * @property {number} [mostBytes]
 * @property {string} [skipped] Why it could not be measured.
 */

export const counted = (number) => number.toLocaleString("en-US");

const rounded = (number) => number.toLocaleString("en-US", { maximumSignificantDigits: 3 });
const megabytes = (bytes) => `${counted(Math.round(bytes / 1e6))} MB`;

function duration(milliseconds) {
  if (milliseconds < 1) return `${rounded(milliseconds * 1000)} µs`;
  return milliseconds < 1000 ? `${rounded(milliseconds)} ms` : `${rounded(milliseconds / 1000)} s`;
}

/** @param {Row} row */
export function isMet({ ratio = 0, most = Infinity, peakBytes = 0, mostBytes = Infinity }) {
  return ratio <= most && peakBytes <= mostBytes;
}

/** @param {Row} row */
function cellsOf(row) {
  const { work, milliseconds, peakBytes, ratio, to, most, mostBytes, skipped } = row;
  if (skipped) return [work, "", "", "", `skipped: ${skipped}`, ""];
  const limits = [most && `${most}x`, mostBytes && peakBytes && megabytes(mostBytes)].filter(Boolean).join(", ");
  const target = limits && `${limits}: ${isMet(row) ? "met" : "**missed**"}`;
  return [
    work,
    milliseconds && duration(milliseconds),
    peakBytes && megabytes(peakBytes),
    ratio && `${rounded(ratio)}x`,
    to,
    target,
  ];
}

/** As Prettier leaves it, so that it can be pasted into the manual. */
export function tableOf(rows) {
  const lines = [
    ["Work", "Time", "Peak memory", "Ratio", "To", "Target"],
    ["---", "--:", "--:", "--:", "---", "---"],
    ...rows.map(cellsOf),
  ];
  return format(lines.map((cells) => `| ${cells.join(" | ")} |\n`).join(""), { parser: "markdown" });
}

export function describeMachine() {
  const git = execFileSync("git", ["--version"], { encoding: "utf8" }).replace("version ", "").trim();
  const hardware = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  const software = `${os.type()} ${os.arch()}, Node ${process.versions.node}, ${git}`;
  return `Machine: ${hardware}, ${software}. Load average at the start: ${os.loadavg()[0].toFixed(1)}.`;
}
