// Lets an official client start Reprise with the README's setting and its own default environment, in a folder
// where ./my-app is yet to be made. Usage: starting.mjs sdk|client ORDER_DESK
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "./clients.mjs";

const [library, orderDesk] = process.argv.slice(2);
const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
const setting = JSON.parse(readme.match(/^\{"mcpServers".*$/m)[0]).mcpServers.reprise;
const writeApp = (before) => writeFileSync("my-app", `#!/bin/sh\n${before}\nexec '${orderDesk}'\n`, { mode: 0o755 });

{
  const { client, call, must } = await connect(library, "stdio", setting);
  async function failure(name, input) {
    const result = await call(name, input);
    assert.equal(result.isError, true);
    return result.content[0].text;
  }
  assert.match(await failure("snapshot"), /NO_APP.*cannot find the program '.\/my-app'.*reset/);
  writeApp("echo no licence; exit 7");
  assert.match(await failure("session", { op: "reset" }), /NO_APP.*7.*no licence/);
  writeApp("");
  await must("session", { op: "reset" });

  const session = await must("session");
  assert.deepEqual([session.app.platform, session.palette, session.unseen], ["xcb", true, undefined]);
  assert.doesNotMatch(client.getInstructions(), /No person/);
  await must("menu", { path: ["Account", "Log in"] });
  await must("type", { target: { name: "User" }, text: "manager" });
  await must("type", { target: { name: "Password" }, secret: "manager" });
  await must("answer", { button: "Log in" });
  await must("expect", { target: { name: "User" }, text: "Logged in as manager" });
  assert.doesNotMatch(readFileSync(`/proc/${session.app.pid}/environ`, "utf8"), /REPRISE_SECRET|OTHER_TOKEN/);

  const relay = await connect(library, "stdio", { command: setting.command, args: ["mcp"] });
  assert.match((await relay.call("snapshot")).content[0].text, /no Reprise host is on port 0\./);
  await relay.client.close();
  await client.close();
}

{
  // The app cannot start until the gate is opened.
  execFileSync("mkfifo", ["gate"]);
  writeApp(`read -r _ <'${process.cwd()}/gate'`);
  const { client, must } = await connect("sdk", "stdio", { ...setting, env: { DISPLAY: "" } });
  assert.match(client.getInstructions(), /No person can see the app: Reprise has no DISPLAY\.$/);
  await client.ping();
  assert.ok((await client.listTools()).tools.length > 0);
  const onprogress = ({ message, progress }) => {
    assert.equal(message, "Starting the app");
    if (progress === 1)
      writeFileSync("gate", "\n");
  };
  const session = await must("session", {}, { onprogress });
  assert.deepEqual([session.app.platform, session.palette], ["offscreen", false]);
  assert.match(session.unseen, /^No person can see the app/);
  assert.match((await must("recording", { op: "start" })).note, /^No person can see the app/);
  assert.match((await must("recording", { op: "list", wait: 1 })).waiting, /No person can see the app/);
  await client.close();
}
rmSync("gate");
rmSync("my-app");
