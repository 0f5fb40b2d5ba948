// The official MCP clients: "sdk" is the one of the revisions of 2025, and "client" also speaks 2026-07-28.
import assert from "node:assert/strict";

// `way` is "http" with a URL, or "stdio" with the parameters of that transport.
export async function connect(library, way, server) {
  const modules = library === "sdk"
    ? ["index", "streamableHttp", "stdio"].map((name) => `@modelcontextprotocol/sdk/client/${name}.js`)
    : ["@modelcontextprotocol/client", "@modelcontextprotocol/client/stdio"];
  const { Client, StreamableHTTPClientTransport, StdioClientTransport } =
    Object.assign({}, ...(await Promise.all(modules.map((name) => import(name)))));

  const client = new Client({ name: "reprise-test", version: "1" }, { versionNegotiation: { mode: "auto" } });
  await client.connect(way === "http"
    ? new StreamableHTTPClientTransport(new URL(server))
    : new StdioClientTransport(server));

  const call = (name, input = {}, options = undefined) => library === "sdk"
    ? client.callTool({ name, arguments: input }, undefined, options)
    : client.callTool({ name, arguments: input }, options);
  async function must(name, input, options) {
    const result = await call(name, input, options);
    const data = JSON.parse(result.content[0].text);
    assert.ok(!result.isError && data.passed !== false, `${name}: ${result.content[0].text}`);
    return data;
  }
  return { client, call, must };
}
