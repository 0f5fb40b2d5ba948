// Drives Order Desk with an official MCP client. Usage: drive.mjs sdk|client (http URL | stdio COMMAND…)
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [library, way, target, ...args] = process.argv.slice(2);
const modules = library === "sdk"
  ? ["index", "streamableHttp", "stdio"].map((name) => `@modelcontextprotocol/sdk/client/${name}.js`)
  : ["@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"];
const { Client, StreamableHTTPClientTransport, StdioClientTransport } =
  Object.assign({}, ...(await Promise.all(modules.map((name) => import(name)))));

const client = new Client({ name: "reprise-test", version: "1" }, { versionNegotiation: { mode: "auto" } });
await client.connect(way === "http"
  ? new StreamableHTTPClientTransport(new URL(target))
  : new StdioClientTransport({ command: target, args, env: process.env }));
console.log(client.getNegotiatedProtocolVersion?.() ?? "");

const call = (name, input = {}) => client.callTool({ name, arguments: input });
async function must(name, input) {
  const result = await call(name, input);
  const data = JSON.parse(result.content[0].text);
  assert.ok(!result.isError && data.passed !== false, `${name}: ${result.content[0].text}`);
  return data;
}

assert.equal((await client.listTools()).tools[0].name, "snapshot");
await must("session", { op: "reset" });
await must("select", { target: { role: "tab", name: "Orders" } });
const [, ref] = (await call("snapshot")).content[0].text.match(/row "A-1001.*\[(\w+)\]/);
await must("context_menu", { target: { ref }, path: ["Mark as", "Paid"] });
assert.equal((await must("press", { keys: "Ctrl+S" })).pending.title, "Save receipt");
await must("choose_file", { path: "receipt.txt" });
assert.equal((await call("screenshot")).content[1].mimeType, "image/png");
assert.equal((await call("click", { target: {} })).isError, true);
console.log(readFileSync(`${(await must("session")).runDir}/receipt.txt`, "utf8"));
await client.close();
