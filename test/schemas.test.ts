// The schemas ship as files, so they repeat the names of the hosts and targets. `npm run golden` writes those lists.
import fs from "node:fs";
import { applyEdits, modify } from "jsonc-parser";
import * as prettier from "prettier";
import { expect, test } from "vitest";
import { GUARDIAN_PROMPT, LAUNCHER } from "../src/ir/files.ts";
import { HOST_NAMES } from "../src/ir/settings.ts";
import { BACK_END } from "../targets/back-end.ts";
import { HOST_INFO } from "../targets/host-info.ts";

const targets = BACK_END.targets.map(({ name }) => name);
const generatedFiles = [GUARDIAN_PROMPT, LAUNCHER, ...HOST_INFO.flatMap((host) => host.generatedFiles)].toSorted();

test.each([
  ["policy", "properties.targets.then.items", targets],
  ["policy", "properties.targets.else", targets],
  ["policy", "properties.hooks.then.items", HOST_NAMES],
  ["policy", "properties.hooks.else", HOST_NAMES],
  ["generated", "properties.outputs.items.properties.path.else", generatedFiles],
])("the %s schema has the whole list at %s", async (name, keys, names) => {
  const filepath = `grammar/${name}.schema.json`;
  const path = [...keys.split("."), "enum"];
  if (import.meta.env.MODE === "regenerate") {
    const text = fs.readFileSync(filepath, "utf8");
    fs.writeFileSync(filepath, await prettier.format(applyEdits(text, modify(text, path, names, {})), { filepath }));
  }
  expect(path.reduce((node, key) => node[key], JSON.parse(fs.readFileSync(filepath, "utf8")))).toEqual(names);
});
