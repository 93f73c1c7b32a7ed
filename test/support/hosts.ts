import { sourceFile } from "../../src/base/source.ts";
import { policyOf } from "./policy.ts";

/** What a target makes of these rules, and how it says that it enforces the first. */
export function emitted(target, rules, settings = {}) {
  const policy = policyOf(rules, settings);
  const { outputs, enforcementOf } = target.emit(policy);
  return { outputs, ...enforcementOf(policy.rules.find(({ id }) => id === "a")) };
}

/** A project that holds these texts. `links` says where a path really leads. */
export function filesOf(texts, links = {}) {
  const realPath = (path) => links[path] ?? path;
  const has = (path) => realPath(path) in texts;
  const read = (path) => has(path) && { ...sourceFile(path, texts[realPath(path)]), realPath: realPath(path) };
  return { has, read: (path) => read(path) || undefined };
}
