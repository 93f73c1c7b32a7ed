import * as analysis from "./catalogue/analysis.ts";
import * as declarations from "./catalogue/declarations.ts";
import * as drift from "./catalogue/drift.ts";
import * as files from "./catalogue/files.ts";
import * as hosts from "./catalogue/hosts.ts";
import * as outputs from "./catalogue/outputs.ts";
import * as packs from "./catalogue/packs.ts";
import type { CatalogueEntry } from "./diagnostic.ts";

/** Every diagnostic, under its heading in docs/diagnostics.md. */
export const CATALOGUE: Readonly<Record<string, readonly CatalogueEntry<never>[]>> = {
  Files: Object.values(files),
  "Rules and settings": Object.values(declarations),
  Packs: Object.values(packs),
  Drift: Object.values(drift),
  Analysis: Object.values(analysis),
  Outputs: Object.values(outputs),
  Hosts: Object.values(hosts),
};
