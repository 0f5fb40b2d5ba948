// Drives Order Desk with an official MCP client. Usage: drive.mjs sdk|client (http URL | stdio COMMAND…)
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { connect } from "./clients.mjs";

const [library, way, target, ...args] = process.argv.slice(2);
const { client, call, must } =
  await connect(library, way, way === "http" ? target : { command: target, args, env: process.env });
console.log(client.getNegotiatedProtocolVersion?.() ?? "");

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

// The second step waits for ever, so its progress must come while the call runs.
const steps = [
  { action: "select", target: { role: "tab", name: "Orders" } },
  { action: "click", target: { role: "button", name: "Never" }, timeout: 600000 },
];
const stop = new AbortController();
const onprogress = ({ message }) => message === "Step 2 of 2: Click button 'Never'" && stop.abort();
await assert.rejects(call("run_recorded_test", { test: { version: 2, steps }, reset: false }, { onprogress, signal: stop.signal }));
assert.ok(stop.signal.aborted);
while ((await must("session")).recording.state === "replaying");
await client.close();
