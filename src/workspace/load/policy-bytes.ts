import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import type { CacheKey } from "../../io/cache.ts";
import { agentkitHome } from "../../io/locations.ts";
import { POLICY_DOCUMENT, POLICY_FILE } from "../../ir/files.ts";

/** The two files that a decision depends on. Either may be absent. */
export interface PolicyBytes {
  readonly document: Buffer | undefined;
  readonly personal: Buffer | undefined;
}

export function personalPolicyPath(): string {
  return path.join(agentkitHome(), POLICY_FILE);
}

function readWithinLimit(file: string): Buffer | undefined {
  if (!fs.existsSync(file)) return undefined;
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

export function withPersonalBytes(document: Buffer | undefined): PolicyBytes {
  return { document, personal: readWithinLimit(personalPolicyPath()) };
}

export function cacheKeyOf(subject: string, { document, personal }: PolicyBytes): CacheKey {
  return { subject: `policy ${document ? subject : ""}`, sources: [document, personal] };
}

export function missingDocument(root: string): UserError {
  const message = `there is no ${POLICY_DOCUMENT} in ${root}; run \`policy compile\`, and then \`policy adopt\``;
  return new UserError("no_policy", message);
}
