import { isRecord } from "../../base/collections.ts";
import { localTime } from "../../base/local-time.ts";
import { escapeControls } from "../../base/style.ts";
import { checkpointsView, refusalsView } from "./history.ts";
import page from "./page.hbs";
import { type PolicyOutline, policyView } from "./policy.ts";
import { spendView } from "./spend.ts";
import style from "./style.hbs";

/** Templates escape nothing, so the whole view is escaped on its way in, and no field can be forgotten. */
function escaped(value: unknown): unknown {
  if (typeof value === "string") return escapeControls(value).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  if (Array.isArray(value)) return value.map(escaped);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, escaped(field)]));
}

/** One page of HTML, with no script and nothing to fetch. */
export function reportPage(root: string, outline: PolicyOutline): string {
  const view = {
    name: outline.name,
    time: localTime(new Date().toISOString()),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "local time",
    spend: spendView(root, outline.settings),
    refusals: refusalsView(root),
    checkpoints: checkpointsView(root),
    ...policyView(outline),
  };
  return page({ ...(escaped(view) as object), style: style({}) });
}
