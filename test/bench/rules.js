import { stringify } from "yaml";

/** Three in five are about commands. Of the others, half name a folder and half an ending, so that many overlap. */
export function ruleAt(index) {
  const rule = { id: `rule-${index}`, action: ["warn", "require_approval", "block"][index % 3] };
  if (index % 5 === 3) return { ...rule, paths: [`pkg${index}/gen/**`] };
  if (index % 5 === 4) return { ...rule, paths: [`**/*.gen${index}.ts`] };
  return { ...rule, command: `tool${index % 100} sub${index}${index % 2 === 0 ? "" : " --force"}` };
}

export function policyMd(ruleCount, settings = {}) {
  const others = Array.from({ length: ruleCount - 1 }, (_, index) => ruleAt(index));
  const rules = [{ id: "no-force-push", command: "git push --force", action: "block" }, ...others];
  return `---\n${stringify({ ...settings, rules })}---\n`;
}
