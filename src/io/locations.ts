import fs from "node:fs";
import path from "node:path";
import { POLICY_DOCUMENT } from "../ir/files.ts";

export function homeFolder(): string {
  // The environment answers first, since loading `node:os` would slow every hook call.
  return process.env.HOME || process.env.USERPROFILE || path.resolve("/");
}

/** Holds the personal policy, preferences and caches. */
export function agentkitHome(): string {
  return path.resolve(process.env.AGENTKIT_HOME || path.join(homeFolder(), ".agentkit"));
}

/** `folder` and each one above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

export function nearestHolding(name: string, from: string): string | undefined {
  return ancestorsOf(from).find((folder) => fs.existsSync(path.join(folder, name)));
}

export function findProject(from: string): string {
  return nearestHolding(POLICY_DOCUMENT, from) ?? nearestHolding(".git", from) ?? from;
}
