import { SCHEMA_VERSION } from "../../src/ir/document.ts";
import type { StoredProposals } from "../../src/ir/proposals.ts";
import render from "./proposals.hbs";
import { yamlMapping } from "./yaml-text.ts";

export function writeProposals({ proposals, rejected }: StoredProposals): string {
  return render({ contents: yamlMapping({ schema_version: SCHEMA_VERSION, proposals, rejected }) });
}
