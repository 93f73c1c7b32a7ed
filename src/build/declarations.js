import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** Writes the type declarations that the entry points lead to, and no others, to dist/types. */
export function writeDeclarations(entries) {
  const all = fs.mkdtempSync(path.join(os.tmpdir(), "policy-types-"));
  const flags = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly", "--outDir", all];
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags], { stdio: "inherit" });

  const reached = new Set(entries);
  for (const source of reached) {
    const name = source.replace(/\.ts$/, ".d.ts");
    const text = fs.readFileSync(path.join(all, name), "utf8");
    for (const [, imported] of text.matchAll(/"(\.[^"]+\.ts)"/g))
      reached.add(path.join(path.dirname(source), imported));
    fs.mkdirSync(path.dirname(path.join("dist/types", name)), { recursive: true });
    fs.writeFileSync(path.join("dist/types", name), text.replace(/(?<="\.[^"]+)\.ts"/g, '.js"'));
  }
  fs.rmSync(all, { recursive: true });
}
