import { createHash } from "node:crypto";
import fs from "node:fs";
import { globbySync } from "globby";
import { bundle, bundleCached, bundleName } from "./bundle.js";
import { writeDeclarations } from "./declarations.js";
import { writeNotices } from "./notices.js";

const LIBRARY = ["src/library/index.ts", "src/library/codex.ts"];

const sources = globbySync(["src", "grammar", "targets", "package.json"]).toSorted();
const digest = createHash("sha256");
for (const file of sources) digest.update(file).update(fs.readFileSync(file));

const define = {
  VERSION: JSON.stringify(JSON.parse(fs.readFileSync("package.json", "utf8")).version),
  BUILD_ID: JSON.stringify(digest.digest("hex").slice(0, 16)),
};

const programs = ["src/bin.ts", ...sources.filter((file) => file.endsWith(".lazy.ts"))];
if (new Set(programs.map(bundleName)).size < programs.length) {
  throw new Error("two lazy modules have one name");
}

fs.rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  ...programs.map((entry) => bundle(entry, { define })),
  ...sources.filter((file) => file.endsWith(".cached.ts")).map((entry) => bundleCached(entry, define)),
  ...LIBRARY.map((entry) => bundle(entry, { define, format: "esm" })),
]);
writeNotices(results);
writeDeclarations(LIBRARY);
fs.chmodSync("dist/bin.cjs", 0o755);
