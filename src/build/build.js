import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { bundleBin, bundleCached, bundleLazy, forwardersTo } from "./bundle.js";
import { bundleOf, LIBRARY } from "./bundles.js";
import { writeDeclarations } from "./declarations.js";
import { writeNotices } from "./notices.js";

/** Written last, so that it marks a whole build. It holds a digest of the sources and of Node's version. */
const STAMP = "dist/build-id";
const REQUIRE = `import { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);\n`;

const sources = ["src", "grammar", "targets"]
  .flatMap((folder) => fs.readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file)))
  .filter((file) => fs.statSync(file).isFile())
  .map((file) => file.replaceAll(path.sep, "/"))
  .toSorted();

function digestOf(files) {
  const digest = createHash("sha256").update(process.version);
  for (const file of files) digest.update(file).update(fs.readFileSync(file));
  return digest.digest("hex").slice(0, 16);
}

async function build(id) {
  const { version } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  const options = { define: { VERSION: JSON.stringify(version), BUILD_ID: JSON.stringify(id) } };
  const onDemand = [...LIBRARY, ...sources.filter((file) => file.endsWith(".lazy.ts"))];
  const modulesIn = (name) => onDemand.filter((module) => bundleOf(module) === name);

  fs.rmSync("dist", { recursive: true, force: true });
  fs.mkdirSync("dist");
  const results = await Promise.all([
    bundleBin("src/bin.ts", options),
    ...sources.filter((file) => file.endsWith(".cached.ts")).map((entry) => bundleCached(entry, options)),
    ...Array.from(new Set(onDemand.map(bundleOf)), (name) => bundleLazy(name, modulesIn(name), options)),
  ]);
  for (const entry of LIBRARY) {
    fs.writeFileSync(`dist/${path.basename(entry, ".ts")}.js`, `${REQUIRE}${await forwardersTo(entry)}\n`);
  }
  execFileSync(process.execPath, ["src/build/bytecode.js"], { stdio: "pipe", encoding: "utf8" });
  writeNotices(results);
  writeDeclarations(LIBRARY);
  fs.chmodSync("dist/bin.cjs", 0o755);
  fs.writeFileSync(STAMP, id);
}

const id = digestOf([...sources, "package.json", "package-lock.json", "tsconfig.json"]);
if (!fs.existsSync(STAMP) || fs.readFileSync(STAMP, "utf8") !== id) await build(id);
