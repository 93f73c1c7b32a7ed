/**
 * A pattern matches some requests that nobody makes: `README.md` may be a folder, and so covers `README.md/x`.
 * A finding that rested on one would be noise, so each check reads patterns in the way that suits it.
 *
 * - `exact` leaves out nothing.
 * - `likely` has nothing below a name that looks like a file's.
 * - `plain` takes each name for a file's and each folder for a folder. Of two folders that are named with no path,
 *   neither lies in the other, and no flag is given twice with different values.
 */
export type Precision = "exact" | "likely" | "plain";

const HAS_EXTENSION = /.\.(?!d$)\w+$/;
const WELL_KNOWN = /^(?:\.env|\.\w+(?:rc|ignore)|[A-Z]\w+file)$/;

export function looksLikeFile(name: string): boolean {
  return HAS_EXTENSION.test(name) || WELL_KNOWN.test(name);
}
