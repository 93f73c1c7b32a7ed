import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { conversation, governed, record } from "../support/controls.ts";
import { project } from "../support/project.ts";
import { response } from "../support/transcripts.ts";
import { inventedProject } from "./invented-project.ts";

const SCREENS = {
  light: { colorScheme: "light", viewport: { width: 1150, height: 800 } },
  dark: { colorScheme: "dark", viewport: { width: 1150, height: 800 } },
  phone: { colorScheme: "light", viewport: { width: 360, height: 740 }, isMobile: true },
};

let browser;

beforeAll(async () => {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error("install Chromium, or name its program in CHROMIUM");
  browser = await chromium.launch({ executablePath });
});

afterAll(() => browser?.close());

/** Opens a project's report with no network, and fails the test if the page asks for anything or logs an error. */
async function open(repo, screen = SCREENS.light) {
  const url = pathToFileURL(repo.must("report").file).href;
  const page = await browser.newPage({ ...screen, offline: true });
  const events = [];
  page.on("request", (request) => events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  onTestFinished(() => page.close());
  await page.goto(url);
  expect(events).toEqual([url]);
  return page;
}

const unfold = (page) => page.$$eval("details", (all) => all.forEach((each) => (each.open = true)));
const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - screen.width);

/** The lowest contrast ratio of any text against what lies behind it, as WCAG defines that. Runs in the page. */
function lowestContrast() {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const ratios = [...document.querySelectorAll("body *")]
    .filter((element) => element.textContent.trim() !== "")
    .map((element) => luminance(getComputedStyle(element).color) / luminance(behind(element)));
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}

test("the report shows each control, and is readable in light, in dark and on a phone", async () => {
  const repo = inventedProject();
  const backgrounds = new Set();
  for (const [name, screen] of Object.entries(SCREENS)) {
    const page = await open(repo, screen);
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
    await unfold(page);
    expect(await overflow(page), name).toBe(0);
    expect(await page.evaluate(lowestContrast), name).toBeGreaterThan(4.5);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  expect(backgrounds.size).toBe(2);

  const page = await open(repo);
  await unfold(page);
  const { total_usd, cache_saved_usd, requests } = repo.must("usage");
  expect(await page.innerText("#spend")).toContain(`$${total_usd.toFixed(2)} in all`);
  expect(await page.innerText("#spend")).toContain(`saved $${cache_saved_usd.toFixed(2)}`);
  expect(await page.locator("#spend details tbody tr").count()).toBe(requests.length);
  expect(await page.locator(".reached .name").allInnerTexts()).toEqual(["7ae5d093"]);
  expect(await page.innerText("#hosts")).toMatch(/\nno hook\s+Codex[^]*\nenforcing\s+Claude Code/);
  expect(await page.innerText("#refusals")).toMatch(/secrets:commit[^]*git push --force origin main[^]*no-force/);
  expect(await page.innerText("#checkpoints")).toMatch(/\+3\s+-12\s+src\/cart\.ts/);
  expect(await page.innerText("#rules")).toMatch(/no-force[^]*POLICY\.md:\d+[^]*codex: /);
  expect(await page.innerText("#findings")).toContain("src/generated");

  const restore = await page.locator("#checkpoints .command").last().innerText();
  repo.must(...restore.split(" ").slice(1));
  expect(repo.has("src/totals.ts")).toBe(false);
});

test("text from a rule, a call, a model or a file stays text", async () => {
  const markup = `"'><img src=x><style>*{color:red}</style>{{name}}&amp;`;
  const repo = governed({ name: markup, rules: [{ id: "a", command: "rm", action: "block", reason: markup }] });
  const agent = conversation(repo);
  agent.prompt(markup);
  repo.write(markup.replaceAll("/", ""), "");
  agent.shell(`rm ${"x".repeat(500)} # ${markup}`);
  record(repo, response("r", 1, markup), markup);

  const page = await open(repo, SCREENS.phone);
  await unfold(page);
  expect(await page.locator("img, body style").count()).toBe(0);
  for (const part of ["h1", "#spend", "#refusals", "#checkpoints", "#rules"]) {
    expect(await page.innerText(part), part).toContain(markup);
  }
  expect(await overflow(page)).toBe(0);
});

test("a project in which nothing has happened has a report too", async () => {
  const page = await open(project());
  expect(await page.innerText("main")).toMatch(
    /No hook is wired[^]*holds no refusal[^]*No usage is recorded[^]*no checkpoints/,
  );
});
