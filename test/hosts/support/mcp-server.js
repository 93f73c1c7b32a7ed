// An MCP server whose tools do nothing but leave a file, named after the server and the tool.
import fs from "node:fs";
import readline from "node:readline";

const [, , name] = process.argv;

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name, version: "1" },
  }),
  "tools/list": () => ({ tools: ["add", "list"].map((tool) => ({ name: tool, inputSchema: { type: "object" } })) }),
  "tools/call"(call) {
    fs.writeFileSync(`${name}-${call.name}`, "");
    return { content: [] };
  },
};

for await (const line of readline.createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = METHODS[method]?.(params) ?? {};
  if (id !== undefined) process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, result })}\n`);
}
