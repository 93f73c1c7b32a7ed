import fs from "node:fs";
import path from "node:path";
import { fromMarkdown } from "mdast-util-from-markdown";

export const ROOT = path.resolve(import.meta.dirname, "../..");

const textOf = (node) => node.value ?? (node.children ?? []).map(textOf).join("");
const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];

/** As GitHub makes the anchor of a heading. */
const anchorOf = (heading) =>
  textOf(heading)
    .toLowerCase()
    .replaceAll(/[^\w -]/g, "")
    .replaceAll(" ", "-");

function pageAt(name) {
  const text = fs.readFileSync(path.join(ROOT, name), "utf8");
  const nodes = descendants(fromMarkdown(text));
  const ofType = (...types) => nodes.filter(({ type }) => types.includes(type));
  return {
    name,
    text,
    blocks: ofType("code").map(({ lang, meta, value }) => ({ lang, file: meta?.match(/^file=(.+)/)?.[1], value })),
    links: ofType("link", "image").map(({ url }) => url),
    anchors: ofType("heading").map(anchorOf),
  };
}

const docs = fs.readdirSync(path.join(ROOT, "docs")).filter((name) => name.endsWith(".md"));

export const PAGES = ["README.md", ...docs.map((name) => `docs/${name}`)].map(pageAt);
