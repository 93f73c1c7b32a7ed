// The bundles hold other people's code, whose licences ask that their notices go with it.
import fs from "node:fs";
import path from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice|third-party-notices)/i;
const OPENING = "The files in this folder hold code from the packages below. Each is under its own licence.";

function noticeOf(folder) {
  const read = (file) => fs.readFileSync(path.join(folder, file), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const texts = fs
    .readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .map(read);
  if (texts.length === 0) {
    if (!license || !author) throw new Error(`${name} is bundled, and states no licence`);
    texts.push(`By ${author.name ?? author}. The package names its licence, and comes with no text of it.`);
  }
  return [`${name} ${version}${license ? ` (${license})` : ""}`, ...texts].join("\n\n");
}

/** Writes the notice of each package that has code in one of esbuild's results. */
export function writeNotices(results) {
  const inputs = results.flatMap(({ metafile }) => Object.values(metafile.outputs).map((output) => output.inputs));
  const folders = new Set(inputs.flatMap(Object.keys).flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = [...new Set([...folders].map(noticeOf))].toSorted((a, b) => a.localeCompare(b, "en"));
  fs.writeFileSync("dist/THIRD-PARTY-NOTICES.txt", `${[OPENING, ...notices].join(`\n\n${"=".repeat(80)}\n`)}\n`);
}
