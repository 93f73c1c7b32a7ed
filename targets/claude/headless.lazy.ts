// https://code.claude.com/docs/en/headless
import { listOf, isRecord } from "../../src/base/collections.ts";
import { parseJson } from "../../src/base/text.ts";
import { type Headless, withoutAnswer } from "../../src/host/headless.ts";

const SIGNED_OUT = /\/login\b|not logged in|invalid api key/i;

export const headless = (): Headless => ({
  npmPackage: "@anthropic-ai/claude-code",
  signIn: "run `claude`, and type `/login`",
  // `@path` attaches any file that the user can read, even with every tool off.
  sigils: ["@"],
  // `--safe-mode` turns off hooks, plugins and CLAUDE.md. Unlike `--bare`, it keeps a subscription's sign-in.
  args: () => [
    "--print",
    "--safe-mode",
    "--tools",
    "",
    "--strict-mcp-config",
    "--disable-slash-commands",
    "--no-session-persistence",
    "--output-format",
    "json",
  ],

  resultOf(output) {
    // With the user's `verbose` setting on, the output is a list of messages that ends with the result.
    const last = listOf(parseJson(output.stdout)).at(-1);
    if (!isRecord(last) || last.type !== "result") return withoutAnswer(output);
    const text = typeof last.result === "string" ? last.result : "";
    if (!last.is_error) return { kind: "answer", text };
    const isSignedOut = last.api_error_status === 401 || SIGNED_OUT.test(text);
    return { kind: isSignedOut ? "signed_out" : "failed", detail: text || String(last.subtype) };
  },
});
