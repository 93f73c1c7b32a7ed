// https://geminicli.com/docs/cli/headless
import { isRecord } from "../../src/base/collections.ts";
import { parseJson } from "../../src/base/text.ts";
import { type Headless, withoutAnswer } from "../../src/host/headless.ts";

const AUTHENTICATION_EXIT = 41;
const SIGNED_OUT = /\b401\b|API key not valid|API_KEY_INVALID/;

const SETTINGS = {
  tools: { core: [] },
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  ide: { enabled: false },
};

/** The report is an indented JSON object, which may follow warnings. It is on stderr after an error. */
function reportIn(text: string): Record<string, unknown> | undefined {
  const report = parseJson(text.slice(text.lastIndexOf("\n{") + 1, text.lastIndexOf("}") + 1));
  return isRecord(report) ? report : undefined;
}

export const headless = (): Headless => ({
  npmPackage: "@google/gemini-cli",
  signIn: "run `gemini` and sign in, or set GEMINI_API_KEY",
  // `@path` attaches a file, and `@name` calls on a subagent. `\@` does neither, but the model then gets the backslash.
  sigils: ["@"],
  env: {
    // The settings file counts only in a trusted folder.
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    // Without this, a signed-out run asks whether to open a browser, and reads its answer from the prompt.
    NO_BROWSER: "true",
  },
  files: { ".gemini/settings.json": JSON.stringify(SETTINGS) },
  args: () => ["--output-format", "json", "--extensions", "none", "--allowed-mcp-server-names", "none"],

  resultOf(output) {
    const { response, error } = reportIn(output.stdout) ?? reportIn(output.stderr) ?? {};
    const detail = isRecord(error) ? String(error.message) : undefined;
    if (output.exitCode === AUTHENTICATION_EXIT) return { kind: "signed_out", detail: detail ?? output.stderr };
    if (isRecord(error) && detail !== undefined) {
      return { kind: error.code === 401 || SIGNED_OUT.test(detail) ? "signed_out" : "failed", detail };
    }
    return typeof response === "string" ? { kind: "answer", text: response } : withoutAnswer(output);
  },
});
