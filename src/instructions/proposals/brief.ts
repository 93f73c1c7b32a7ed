// The task that `policy propose` gives to an agent. Its description of the rule format comes from the schema.
import schema from "../../../grammar/policy.schema.json";
import { positionsIn } from "../../base/source.ts";
import { joined, quoted } from "../../base/text.ts";
import { SYNTAX } from "../../frontend/rule-shape.ts";
import type { Doubt } from "../../ir/instructions.ts";
import type { Rejection } from "../../ir/proposals.ts";
import type { Rule } from "../../ir/rule.ts";
import { specOf } from "../../ir/rule-spec.ts";
import { KNOWN_CAPABILITIES } from "../../programs/capabilities.ts";
import type { InstructionFile } from "../adoption/instruction-files.ts";
import type { Review } from "../adoption/review.ts";
import renderBrief from "./brief.hbs";
import renderRepair from "./repair.hbs";

interface FieldSchema {
  readonly description: string;
  readonly enum?: readonly string[];
  readonly else?: { readonly enum: readonly string[] };
}

const FIELDS: Readonly<Record<string, FieldSchema>> = schema.definitions.rule.properties;

/** Fields that the brief leaves out: we generate the id, infer the kind, and reject a priority. */
const NOT_PROPOSED = ["id", "kind", "priority"];

function formatOfRules(): object {
  const kinds = Object.entries(SYNTAX).map(([name, { needs, allows, actions }]) => ({
    name,
    needs: joined(needs.map((group) => group.map(quoted).join(" or "))),
    allows: allows.map(quoted).join(", "),
    actions: actions.length > 1 ? actions.filter((action) => action !== "allow").join(", ") : "none",
  }));
  const fields = Object.entries(FIELDS)
    .filter(([name]) => !NOT_PROPOSED.includes(name))
    .map(([name, field]) => ({
      name,
      description: field.description,
      values: (field.else ?? field).enum?.join(", ") ?? "",
    }));
  const capabilities = KNOWN_CAPABILITIES.filter(({ name }) => !/^(?:git|policy|system)\./.test(name)).map(
    ({ name, description, inputs }) => ({
      name,
      description,
      inputs: inputs.map((each) => `input.${each}`).join(", "),
    }),
  );
  return { kinds, fields, capabilities };
}

/** Numbers each line, so that no line of a file can be mistaken for a line of the brief. */
function numberedLines(text: string): string[] {
  return text.split("\n").flatMap((line, at) => (line.trim() === "" ? [] : `${at + 1}| ${line}`));
}

function viewOfFile({ path, folder, text }: InstructionFile, { candidates, doubtful, document }: Review): object {
  const positionOf = positionsIn(text);
  const listed = (all: readonly { readonly rule: Rule; readonly doubt?: Doubt }[]): string[] =>
    all.flatMap(({ rule, doubt }) => {
      if (rule.source.origin !== "compiled" || rule.source.file !== path) return [];
      const { id, kind: _, ...spec } = specOf(rule);
      return JSON.stringify({ id, line: positionOf(rule.span?.start ?? 0).line, rule: spec, doubt: doubt?.reason });
    });
  return {
    path: JSON.stringify(path),
    folder: folder === "" ? "" : JSON.stringify(folder),
    lines: numberedLines(text),
    adopted: listed(document.policy.rules.map((rule) => ({ rule }))),
    sure: listed(candidates),
    doubtful: listed(doubtful),
  };
}

export function briefOf(
  files: readonly InstructionFile[],
  reviewed: Review,
  scripts: readonly { readonly file: string; readonly names: readonly string[] }[],
): string {
  return renderBrief({
    ...formatOfRules(),
    scripts: scripts.map((each) => JSON.stringify(each)),
    files: files.map((file) => viewOfFile(file, reviewed)),
  }).trimEnd();
}

/** The brief again, with the proposals that the verifier rejected. */
export function repairBriefOf(
  brief: string,
  rejected: readonly (Rejection & { readonly proposal: unknown })[],
): string {
  return renderRepair({ brief, rejected: rejected.map((each) => JSON.stringify(each)) }).trimEnd();
}
