import path from "node:path";
import { isRecord } from "../../base/collections.ts";
import { localTime } from "../../base/local-time.ts";
import { escapeControls } from "../../base/style.ts";
import { checkpointsView, refusalsView } from "./history.ts";
import page from "./page.hbs";
import { type Fallible, fallible, type ReportInput } from "./input.ts";
import { findingsView, hostsView, rulesView } from "./policy.ts";
import { spendView } from "./spend.ts";
import style from "./style.hbs";

/** Templates escape nothing, so the whole view is escaped on its way in, and no field can be forgotten. */
function escaped(value: unknown): unknown {
  if (typeof value === "string") return escapeControls(value).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  if (Array.isArray(value)) return value.map(escaped);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, escaped(field)]));
}

/** The view of one section, from data that may itself have failed. */
function section<T>(input: Fallible<T>, view: (value: T) => object): Promise<Fallible<object>> | Fallible<object> {
  return input.error === undefined ? fallible(() => view(input.value)) : input;
}

/** One page of HTML, with no script and nothing to fetch. */
export async function reportPage(root: string, { policy, diagnosis, findings }: ReportInput): Promise<string> {
  const view = {
    name: policy.value?.name ?? path.basename(root),
    time: localTime(new Date().toISOString()),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "local time",
    hosts: await section(diagnosis, hostsView),
    refusals: await fallible(() => refusalsView(root)),
    spend: await section(policy, ({ settings }) => spendView(root, settings)),
    checkpoints: await fallible(() => checkpointsView(root)),
    rules: await section(policy, (value) => rulesView(value, diagnosis.value?.hosts ?? [])),
    findings: await section(findings, findingsView),
  };
  return page({ ...(escaped(view) as object), style: style({}) });
}
