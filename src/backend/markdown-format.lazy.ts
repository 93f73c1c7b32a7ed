import * as markdown from "prettier/plugins/markdown";
import { format } from "prettier/standalone";

export async function formatMarkdown(text: string): Promise<string> {
  return (await format(text, { parser: "markdown", plugins: [markdown] })).trim();
}
