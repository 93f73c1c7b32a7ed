import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { unique } from "../../base/collections.ts";
import type { CacheKey } from "../../io/cache.ts";
import { agentkitHome, currentOs } from "../../io/locations.ts";
import { orgPolicyPath, POLICY_DOCUMENT, POLICY_FILE } from "../../ir/files.ts";
import { ORG, PERSONAL, SECOND_ORG } from "../../ir/layer.ts";

/** A policy file of this machine, outside any project. */
export interface LocalPolicy {
  readonly layer: string;
  readonly path: string;
  readonly bytes: Buffer;
}

/** The files that a decision depends on. */
export interface PolicyBytes {
  readonly document: Buffer | undefined;
  readonly local: readonly LocalPolicy[];
}

function readWithinLimit(file: string): Buffer | undefined {
  return fs.existsSync(file) ? readExisting(file) : undefined;
}

function readExisting(file: string): Buffer {
  const stats = fs.statSync(file);
  // A pipe or a device has no size, and may have no end.
  if (!stats.isFile()) throw new UserError("invalid_policy", `${file} is not a file`);
  if (stats.size <= LIMITS.sourceBytes) return fs.readFileSync(file);
  throw new UserError("invalid_policy", `${file} is over the limit of 10 MB`);
}

export function documentBytes(root: string): Buffer | undefined {
  const file = path.join(root, POLICY_DOCUMENT);
  const bytes = readWithinLimit(file);
  // The built-in layer does not protect a policy.yaml that lies outside the project.
  if (bytes && !fs.realpathSync.native(file).startsWith(path.join(fs.realpathSync.native(root), path.sep))) {
    throw new UserError("invalid_policy", `${file} leads outside the project through a symbolic link`);
  }
  return bytes;
}

/** Unlike the other files, one that cannot be looked at is an error: its rules must not lapse in silence. */
function orgPolicies(): LocalPolicy[] {
  const installed = orgPolicyPath(currentOs(), process.env.ProgramData);
  const named = process.env.AGENTKIT_ORG_POLICY;
  try {
    const files = [fs.lstatSync(installed, { throwIfNoEntry: false }) && installed, named && path.resolve(named)];
    return unique(files.flatMap((file) => file || [])).map((file, index) => {
      return { layer: index === 0 ? ORG : SECOND_ORG, path: file, bytes: readExisting(file) };
    });
  } catch (error) {
    const where = named ? `${installed} or AGENTKIT_ORG_POLICY` : installed;
    throw new UserError("invalid_policy", `the organisation's policy (${where}) cannot be read: ${messageOf(error)}`);
  }
}

/** The `org` and personal policies that this machine has. */
export function localPolicies(): LocalPolicy[] {
  const personal = path.join(agentkitHome(), POLICY_FILE);
  const bytes = readWithinLimit(personal);
  return [...orgPolicies(), ...(bytes ? [{ layer: PERSONAL, path: personal, bytes }] : [])];
}

export function cacheKeyOf(subject: string, { document, local }: PolicyBytes): CacheKey {
  const names = local.map((each) => ` ${each.layer} ${each.path}`).join("");
  return {
    subject: `policy ${document ? subject : ""}${names}`,
    sources: [document, ...local.map(({ bytes }) => bytes)],
  };
}

export function missingDocument(root: string): UserError {
  const message = `there is no ${POLICY_DOCUMENT} in ${root}; run \`policy compile\`, and then \`policy adopt\``;
  return new UserError("no_policy", message);
}
