// What the controls keep in a project, relative to its root.
import { OUR_FOLDER } from "../../ir/files.ts";

export const AUDIT_LOG = `${OUR_FOLDER}/audit.log`;
export const REPORT_PAGE = `${OUR_FOLDER}/report.html`;
export const STATE_FOLDER = `${OUR_FOLDER}/state`;
export const LEDGER = `${STATE_FOLDER}/usage.jsonl`;
export const TALLY = `${STATE_FOLDER}/usage-tally.json`;
export const BOOKMARKS_FOLDER = `${STATE_FOLDER}/transcripts`;
