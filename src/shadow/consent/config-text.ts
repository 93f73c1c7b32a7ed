import { parseDocument } from "yaml";
import { isRecord } from "../../base/collections.ts";
import { UserError, messageOf } from "../../base/errors.ts";
import { positionsIn, sourceFile } from "../../base/source.ts";

export type Config = Readonly<Record<string, unknown>>;

export function parseConfig(saved: string, file: string): Config {
  const invalid = (place: string, problem: string): UserError =>
    new UserError("invalid_config", `${place}: ${problem}`);
  const { text } = sourceFile(file, saved);
  // A pretty error would quote the file, which may hold another tool's secrets.
  const document = parseDocument(text, { merge: true, prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) {
    const problem = error.code === "MULTIPLE_DOCS" ? "there is more than one document" : error.message;
    throw invalid(`${file}:${positionsIn(text)(error.pos[0]).line}`, `invalid YAML: ${problem}`);
  }
  let config: unknown;
  try {
    config = document.toJS() ?? {};
  } catch (cause) {
    throw invalid(file, `invalid YAML: ${messageOf(cause)}`);
  }
  if (!isRecord(config)) throw invalid(file, "the file must be a map of sections");
  return config;
}

/** The value under a dotted key. */
export function valueAt(config: Config, name: string): unknown {
  return name.split(".").reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), config);
}
