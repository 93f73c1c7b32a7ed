// What the controls keep in a project, relative to its root.
import { OUR_FOLDER } from "../../ir/files.ts";

export const AUDIT_LOG = `${OUR_FOLDER}/audit.log`;
export const REPORT_PAGE = `${OUR_FOLDER}/report.html`;
/** Where the first release kept spend. */
export const FIRST_RELEASE_STATE = `${OUR_FOLDER}/state`;
