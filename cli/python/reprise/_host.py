"""Calls the tools of a host on this machine, over MCP."""

import http.client
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ._errors import error_for

__tracebackhide__ = True

Json = dict[str, Any]

# In this revision a closed connection cancels the call, so Ctrl-C leaves no step waiting.
MCP_VERSION = "2026-07-28"
MCP_META = {
    "io.modelcontextprotocol/protocolVersion": MCP_VERSION,
    "io.modelcontextprotocol/clientCapabilities": {},
}
# No call waits longer for a lease or for an element to read.
LONGEST_WAIT_MS = 45_000


def without_none(members: Mapping[str, object]) -> Json:
    return {name: value for name, value in members.items() if value is not None}


def _refuse(value: object) -> None:
    raise error_for("BAD_INPUT", f"{value!r} cannot be sent to the app. Give a text, also for a pattern or a path.")


@dataclass(frozen=True, order=True)
class Host:
    port: int

    @staticmethod
    def named(agent: str) -> "Host":
        """From a port, `localhost:8765`, or the URL that `reprise launch` prints."""
        found = re.fullmatch(r"(?:http://)?(?:(?:localhost|127\.0\.0\.1|\[::1\])?:)?(\d{1,5})(?:/mcp)?", agent.strip())
        if not found or int(found[1]) > 65535:
            raise error_for(
                "BAD_INPUT",
                f"{agent!r} is no host on this machine. Write it as localhost:8765, "
                "and reach another machine through an SSH tunnel.",
            )
        return Host(int(found[1]))

    def call(self, tool: str, /, **arguments: object) -> Json:
        """The reply, which may tell of a failed step. An outline is its `text`, and a picture its `png`."""
        result = self._post(tool, without_none(arguments))
        text: str = result["content"][0]["text"]
        reply: Json = json.loads(text) if text.startswith("{") else {"text": text}
        if result["isError"]:
            raise error_for(reply["reason"], reply["message"])
        for block in result["content"]:
            if block["type"] == "image":
                reply["png"] = block["data"]
        return reply

    def _post(self, tool: str, arguments: Json) -> Json:
        params = {"name": tool, "arguments": arguments, "_meta": MCP_META}
        request = json.dumps(
            {"jsonrpc": "2.0", "id": "python", "method": "tools/call", "params": params}, default=_refuse
        )
        headers = {
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "MCP-Protocol-Version": MCP_VERSION,
            "Mcp-Method": "tools/call",
            "Mcp-Name": tool,
        }
        connection = http.client.HTTPConnection("localhost", self.port)
        try:
            connection.request("POST", "/mcp", request.encode(), headers)
            response = connection.getresponse()
            body = response.read()
        except (OSError, http.client.HTTPException) as error:
            raise error_for("NO_HOST", f"no host answers on port {self.port}: {error}.") from None
        finally:
            connection.close()

        try:
            message = json.loads(body)
            if "error" in message:
                raise error_for("BAD_INPUT", message["error"]["message"])
            result: Json = message["result"]
        except (ValueError, KeyError, TypeError):
            answer = body[:200].decode(errors="replace").strip()
            raise error_for("NO_HOST", f"port {self.port} answered with HTTP {response.status}: {answer}") from None
        return result
